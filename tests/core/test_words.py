import pytest

from lab.core.words import arrows, counted, listed, number, percent


@pytest.mark.parametrize(
    ("value", "text"), [(100, "100"), (100.0, "100"), (-2.5, "−2.5"), (-1e-9, "0"), (1 / 3, "0.333")]
)
def test_numbers_have_a_true_minus_and_no_idle_zeros(value, text):
    assert number(value) == text


def test_only_one_is_singular():
    assert [counted(count, "check") for count in (0, 1, 1200)] == ["0 checks", "1 check", "1,200 checks"]


def test_a_percentage_is_never_rounded_to_certainty():
    chances = (0, 1e-5, 0.8592, 0.99999, 1)
    assert list(map(percent, chances)) == ["0.0%", "under 0.1%", "85.9%", "over 99.9%", "100.0%"]


def test_a_long_list_counts_what_it_leaves_out():
    assert listed("abcd", most=3) == "a, b, c and d"
    assert listed("abcde", most=3) == "a, b, c and 2 more"


def test_a_long_route_counts_what_it_leaves_out():
    assert arrows("abcdefghij", most=6) == "a → b → c → … 5 more … → i → j"
