"""Writing a trace: the reference, or the same with one fault of a chosen kind."""

from lab.audit.findings import LOOP, REVISIT


class Writer:
    """A task asks `slips` wherever it could commit a fault. Of the chances for `mode`, number `chosen` is taken."""

    def __init__(self, mode: str = "", chosen: int = -1) -> None:
        self._mode, self._chosen = mode, chosen
        self.lines: list[str] = []
        self.chances = 0
        self.faulty_line = 0

    def slips(self, mode: str) -> bool:
        """Return whether to commit this fault now. It must show on the next line written."""
        self.chances += mode == self._mode
        if mode != self._mode or self.chances - 1 != self._chosen:
            return False
        self.faulty_line = len(self.lines) + 1
        return True

    def write(self, statement: str, repeatable: bool = True) -> None:
        self.lines.append(statement + ";")
        if repeatable:
            self.lines += self.lines[-1:] * (1 if self.slips(REVISIT) else 5 if self.slips(LOOP) else 0)

    def end(self, answer: object = "") -> None:
        self.write(f"END(){'==' * (answer != '')}{answer}", repeatable=False)


def compact(items: object) -> str:
    """Return a list as the notation writes it: [1,2]."""
    return str(items).replace(" ", "").replace("'", "")
