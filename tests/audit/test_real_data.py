"""The auditor on published traces of real models."""

import json

import pytest

from lab.audit.auditor import audit
from lab.audit.logs import read_log, read_puzzles


def text_of(path):
    return path.read_text(encoding="utf-8")


def audited(data, name):
    """Each puzzle's audits, beside the labels that the authors logged."""
    text = text_of(data / "tree-of-thoughts" / name)
    puzzles = read_puzzles(text_of(data / "tree-of-thoughts" / "24.csv"))
    results = [[audit(entry.task(puzzles), sample) for sample in entry.samples] for entry in read_log(text)]
    labels = [[bool(info["r"]) for info in entry["infos"]] for entry in json.loads(text)]
    assert [[result.correct for result in row] for row in results] == labels
    return results


def test_chain_of_thought(data):
    results = [result for row in audited(data, "gpt4-chain-of-thought.json") for result in row]
    assert (sum(result.correct for result in results), len(results)) == (403, 10_000)
    lost_at_once = sum(bool(result.refereed) and result.lost == result.refereed[0] for result in results)
    assert lost_at_once == pytest.approx(6233, rel=0.02)
    assert not any(result.clean and not result.correct for result in results)


def test_tree_of_thoughts(data):
    results = audited(data, "gpt4-tree-of-thoughts.json")
    assert sum(any(result.correct for result in row) for row in results) == 69
    assert sum(row[0].correct for row in results) == 62


def test_the_published_hands_are_exactly_the_solvable_ones(data):
    from itertools import combinations_with_replacement

    from lab.problems.cards import is_solvable, read_cards

    hands = [read_cards(" ".join(map(str, hand))) for hand in combinations_with_replacement(range(1, 14), 4)]
    published = set(map(read_cards, read_puzzles(text_of(data / "tree-of-thoughts" / "24.csv"))))
    assert (len(hands), len(published)) == (1820, 1362)
    assert set(filter(is_solvable, hands)) == published
