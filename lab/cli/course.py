"""`searchlab new`, `check`, `key` and `grade`."""

import re
import secrets
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from lab.cli.site import Lessons
from lab.core.errors import InputError
from lab.core.files import LESSONS, files_in, read_text
from lab.core.spreadsheet import as_csv
from lab.core.words import counted
from lab.course import handin
from lab.course.course import read_course
from lab.course.marking import Gradebook
from lab.course.report import report
from lab.export.key import write_key
from lab.export.pages import templates

app = typer.Typer()
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A folder of lessons.")]
_REPORT_SIGNATURE = b'<meta name="generator" content="searchlab grade">'


@app.command()
def new(folder: Folder) -> None:
    """Start a course of your own from ours."""
    if file := next((each for each in folder.parents if each.is_file()), None):
        raise InputError(f"{file} is a file, not a folder.")
    if folder.is_file() or (folder.is_dir() and files_in([folder])):
        raise InputError(f"{folder} is not empty. Name a new folder.")
    for path in files_in([LESSONS]):
        (copy := folder / path.relative_to(LESSONS)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    words = re.findall("[a-z0-9]+", folder.resolve().name.lower()[:40]) or ["course"]
    about = (LESSONS / "course.toml").read_text(encoding="utf-8")
    about = re.sub(r"(?m)^id = .*", f'id = "{"-".join(words)}-{secrets.token_hex(3)}"', about)
    (folder / "course.toml").write_text(about, encoding="utf-8")
    typed = f'"{folder}"' if " " in str(folder) else folder
    print(f"Made {folder}. Edit its lessons, and watch them with: searchlab serve --lessons {typed}")


@app.command()
def check(folder: Folder) -> None:
    """Find the mistakes in a course, by file and line."""
    course = read_course(folder)
    for warning in course.warnings():
        print(warning, file=sys.stderr)
    print(f"{counted(len(course.lessons), 'lesson')} and {counted(len(course.tasks), 'exercise')}, with no mistakes.")


@app.command()
def key(folder: Folder, out: Annotated[Path, typer.Option(help="Where to write them.")] = Path("answer-key")) -> None:
    """Write a course's computed answer key and its printable worksheets."""
    for path in write_key(read_course(folder), out):
        print(f"Wrote {path}")


@app.command()
def grade(
    hand_ins: Annotated[list[Path], typer.Argument(metavar="HANDINS", help="A folder of hand-ins, or the files.")],
    lessons: Lessons = LESSONS,
    page: Annotated[
        Path | None, typer.Option("--report", metavar="FILE.html", help="Also write the chart and the written answers.")
    ] = None,
) -> None:
    """Mark hand-ins, and print the gradebook as CSV. Files that are set aside are listed on standard error."""
    for path in hand_ins:
        if not path.exists():
            raise InputError(f"There is nothing at {path}.")
    if page and page.suffix.lower() not in (".html", ".htm"):
        raise InputError("--report names a file that ends in .html.")
    if page and not page.parent.is_dir():
        raise InputError(f"There is no folder {page.parent} for --report.")
    if page and page.exists() and not (page.is_file() and _REPORT_SIGNATURE in page.read_bytes()):
        raise InputError(f"{page} is not an earlier report, so it is kept. Name another --report.")
    course = read_course(lessons)
    book = Gradebook(course.syllabus())
    for path in files_in(hand_ins):
        name = str(path.relative_to(hand_ins[0]) if hand_ins[0] in path.parents else path)
        name = name.encode(errors="replace").decode()
        try:
            if path.suffix.lower() == ".zip":
                raise InputError("This is a zip file. Unpack it first.")
            book.add(name, read_text(path, handin.MOST_BYTES))
        except InputError as error:
            book.set_aside.append((name, str(error)))
    for file, why in book.set_aside:
        print(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", f"Set aside {file}: {why}"), file=sys.stderr)
    if not book.students:
        raise InputError("No hand-in could be marked. If the course is your own, name it with --lessons.")
    if page:
        html = templates().get_template("report.html").render(course=course, report=report(book))
        page.write_text(html, encoding="utf-8")
    # The leading mark tells a spreadsheet that the file is UTF-8; without it, accents arrive garbled.
    print("\ufeff" * (not sys.stdout.isatty()) + as_csv(book.rows()), end="")
