"""Where the project's own files are, and how a user's file is read."""

from collections.abc import Iterable
from pathlib import Path

from lab.core.errors import InputError

PACKAGE = Path(__file__).parent.parent
# A wheel carries lessons/ and static/ inside the package; a checkout has them beside it.
_HOME = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
LESSONS = _HOME / "lessons"
STATIC = _HOME / "static"


def read_text(path: Path, most_bytes: int) -> str:
    """Return a UTF-8 file's text, or raise InputError."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            if path.stat().st_size > most_bytes:
                raise InputError(f"{path} is larger than the limit of {most_bytes:,} bytes.")
            return file.read(most_bytes)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None


def files_in(paths: Iterable[Path]) -> list[Path]:
    """Return the files named, and those anywhere in the folders named, except hidden ones."""
    files: list[Path] = []
    for path in paths:
        inside = (each for each in sorted(path.rglob("*")) if each.is_file())
        shown = (each for each in inside if not any(part[0] == "." for part in each.relative_to(path).parts))
        files += shown if path.is_dir() else [path]
    return files
