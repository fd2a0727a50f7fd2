"""An audit, or many, in words and counts."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from lab.audit.findings import MODES, Audit
from lab.core.words import counted, listed

_ANSWERS = {True: "yes", False: "no", None: "cannot tell"}


def verdict_words(result: Audit) -> dict[str, str]:
    return {name: _ANSWERS[holds] for name, holds in result.verdicts.items()}


def in_a_sentence(result: Audit) -> str:
    answer = "The final answer is right." if result.correct else "There is no right final answer."
    unread = f"{counted(len(result.unread), 'line')} could not be read"
    if result.findings:
        modes = dict.fromkeys(MODES[finding.mode].lower() for finding in result.findings)
        return f"Found {listed(modes)}. {answer}" + f" {unread}." * bool(result.unread)
    if result.clean:
        return f"The trace is clean. {answer}"
    return f"No fault was found, but {unread if result.unread else 'no step was read'}. {answer}"


def summarise(results: Sequence[Audit]) -> dict[str, Any]:
    findings = Counter(finding.mode for result in results for finding in result.findings)
    traces = Counter(mode for result in results for mode in {finding.mode for finding in result.findings})
    return {
        "traces": len(results),
        "correct": sum(result.correct for result in results),
        "clean": sum(result.clean for result in results),
        "partly_unread": sum(bool(result.unread) or not result.refereed for result in results),
        "coverage": sum(result.coverage for result in results) / len(results),
        "modes": {mode: {"findings": findings[mode], "traces": traces[mode]} for mode in MODES},
    }
