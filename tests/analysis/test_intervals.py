import pytest

from lab.analysis.intervals import wilson


@pytest.mark.parametrize(
    ("successes", "trials", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_wilson_intervals_keep_their_width_even_at_the_extremes(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=5e-5)
