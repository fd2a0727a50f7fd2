"""What every search shares: problems, the meter, events, runs and options."""
