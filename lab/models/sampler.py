"""Running experiments on a model. Each reply is on disk before the next is asked for, and none is asked for twice."""

import hashlib
from pathlib import Path
from typing import Protocol

from lab.audit.tasks import TASKS
from lab.core.errors import InputError
from lab.core.files import read_text
from lab.core.options import Settings
from lab.experiments.catalogue import PROBLEMS, make_problem, run_settings
from lab.experiments.contenders import Contender
from lab.models.guided import Guided
from lab.models.recording import MOST_BYTES, Call, Header, Recording, SearchRecord, Trace, as_line, parse_recording


class Asker(Protocol):
    def ask(self, call_id: str, prompt: str, seed: int) -> Call:
        """Return the model's reply."""


class Sampler:
    def __init__(self, path: Path, header: Header, client: Asker) -> None:
        self._path, self._client = path, client
        self.recording, self._kept = Recording(header), as_line(header)
        if path.exists() and (text := read_text(path, MOST_BYTES)):
            self.recording = parse_recording(text)
            before = self.recording.header
            if (before.model, before.settings) != (header.model, header.settings):
                raise InputError(f"{path} was made with {before.model} and {before.settings}. Name another --out.")
            if self.recording.torn:
                with path.open("r+b") as file:
                    file.truncate(file.read().rindex(b"\n") + 1)
            self._kept = "" if self.recording.torn or text.endswith("\n") else "\n"
        elif not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent} for --out.")
        self._results = {as_line(each) for each in self.recording.traces} | set(map(as_line, self.recording.searches))

    def _write_once(self, result: Trace | SearchRecord) -> None:
        if (line := as_line(result)) not in self._results:
            self._write(result)
            self._results.add(line)

    def _write(self, line: Call | Trace | SearchRecord) -> None:
        text = self._kept + as_line(line)
        with self._path.open("a", encoding="utf-8", newline="\n") as file:
            if file.tell() + len(text) > MOST_BYTES:
                raise InputError(f"{self._path} has reached {MOST_BYTES // 10**6} MB. Go on with another --out.")
            file.write(text)
        self._kept = ""
        self.recording.add(line)

    def _ask(self, prompt: str, seed: int) -> Call:
        call_id = hashlib.sha256(f"{seed} {prompt}".encode()).hexdigest()[:16]
        if call_id not in self.recording.calls:
            self._write(self._client.ask(call_id, prompt, seed))
        return self.recording.calls[call_id]

    def trace(self, task: str, size: int, seed: int) -> None:
        made = TASKS[task].generate(size, seed)
        self._write_once(Trace(task, size, made.instance, self._ask(made.prompt(), seed).id))

    def search(self, settings: Settings, contender: Contender, seed: int) -> None:
        """Strategies on one problem share the replies to equal prompts, and each is charged for all that it uses."""
        family, strategy = PROBLEMS[settings["problem"]], contender.settings["strategy"]
        member, calls = family.member(settings, None, seed), []

        def ask(prompt: str) -> Call:
            calls.append(call := self._ask(prompt, seed))
            return call

        world = Guided(make_problem(member), strategy, 1 if strategy == "chain" else settings["proposals"], ask)
        own = {**contender.settings, "budget": settings["budget"], "seed": seed}
        run = run_settings(own, world, record=False)
        about = (family.name, family.arguments(member), world.description, world.limit, contender.name, own)
        self._write_once(SearchRecord(*about, world.places, [call.id for call in calls], run.solved, run.checks))
