"""The cache, and the programs that a build runs."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from deno import find_deno_bin
from filelock import FileLock
from platformdirs import user_cache_path

Report = Callable[[str], None]


class BuildError(Exception):
    """A build failed for a reason outside the course, such as no network on first use."""


def digest(chunks: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(chunk).digest() for chunk in chunks)).hexdigest()[:12]


def cache_root() -> Path:
    return Path(os.environ.get("SEARCHLAB_CACHE") or user_cache_path("reasoning-search-lab")).absolute()


def cached(name: str, inputs: Iterable[bytes], make: Callable[[Path], None]) -> Path:
    """Return a cache folder named for its inputs. It appears whole or not at all, even with two builds at once."""
    folder = cache_root() / f"{name}-{digest(inputs)}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / f"{name}.lock"):
        if not folder.is_dir():
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                draft = Path(scratch) / name
                draft.mkdir()
                make(draft)
                shutil.move(draft, folder)
    return folder


def run(purpose: str, command: list[str | Path], folder: Path, environment: dict[str, str] | None = None) -> None:
    result = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if result.returncode:
        raise BuildError("\n".join([f"Could not {purpose}.", *result.stderr.strip().splitlines()[-8:]]))


def deno(purpose: str, arguments: list[str | Path], folder: Path) -> None:
    quiet = {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1", "DENO_DIR": str(cache_root() / "deno")}
    run(purpose, [find_deno_bin(), *arguments], folder, {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, **quiet})
