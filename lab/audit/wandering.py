"""The simulated wanderer of lab.wanderer.coverage, writing a trace that can be audited like any other."""

from random import Random

from lab.audit.tasks.permutations import Path, Permutations, written
from lab.audit.writer import Writer


def wandering_trace(task: Permutations, q: float, seed: int) -> str:
    random, writer = Random(seed), Writer()

    def explore(path: Path) -> None:
        writer.write(task.check(path))
        for child in (children := task.children(path)):
            if len(children) == 1 or random.random() < q:
                explore(child)
                writer.write(f"BACKTRACK({written(path)})")

    explore(())
    writer.end()
    return "\n".join(writer.lines)
