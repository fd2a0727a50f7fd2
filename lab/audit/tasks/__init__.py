"""The audit tasks, by name."""

from lab.audit.task import Task
from lab.audit.tasks import (
    clustering,
    counting,
    edit_distance,
    factorization,
    flood_fill,
    game24,
    permutations,
    window_max,
)
from lab.core.errors import unknown

TASKS: dict[str, type[Task]] = {
    "counting": counting.Counting,
    "window-max": window_max.WindowMax,
    "flood-fill": flood_fill.FloodFill,
    "edit-distance": edit_distance.EditDistance,
    "clustering": clustering.Clustering,
    "factorization": factorization.Factorization,
    "permutations": permutations.Permutations,
    "game24": game24.Game24,
}


def task_named(name: str) -> type[Task]:
    key = name.strip().lower().replace("isation", "ization")
    if key not in TASKS:
        raise unknown("task", name, TASKS)
    return TASKS[key]
