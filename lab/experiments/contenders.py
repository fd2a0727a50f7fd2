"""A strategy with its own settings, written as text: "beam width=3"."""

import re
from dataclasses import dataclass

from lab.core.errors import InputError, quoted
from lab.core.options import Settings, read_settings
from lab.experiments.catalogue import STRATEGIES, STRATEGY

MOST_CONTENDERS = 15
ABLATIONS = "flare pruning=off, flare memory=off, flare propagation=off, flare replanning=off"


@dataclass(frozen=True)
class Contender:
    name: str
    settings: Settings


def read_contender(text: str) -> Contender:
    strategy, *pairs = re.sub(r"\s*=\s*", "=", text.lower().replace(":", " ")).split() or [""]
    entry = STRATEGIES[STRATEGY.read(strategy)]
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"Write {quoted(pair)} as name=value, and put a comma between strategies.")
    settings = read_settings(entry.options, dict(pair.split("=", 1) for pair in pairs))
    return Contender(" ".join([entry.name, *pairs]), {"strategy": entry.name, **settings})


def read_contenders(text: str) -> list[Contender]:
    by_name = {each.name: each for each in map(read_contender, filter(str.strip, re.split(r"[,;\n]", text)))}
    if not 1 <= len(by_name) <= MOST_CONTENDERS:
        raise InputError(f"Name 1 to {MOST_CONTENDERS} strategies, such as “greedy, beam width=3”.")
    return list(by_name.values())
