"""Speed and size, measured as ratios within one run: `python -m lab.benchmark`. Needs the `test` extra."""
