"""The answer key and the printable worksheets, which must stay out of the students' site."""

from pathlib import Path

from lab.core.errors import InputError
from lab.course.course import Course
from lab.export.pages import templates
from lab.export.site import is_site

_SIGNATURE = '<meta name="generator" content="searchlab key">'


def write_key(course: Course, out: Path) -> list[Path]:
    for folder in (out.resolve(), *out.resolve().parents):
        if folder.is_file():
            raise InputError(f"{folder} is a file, not a folder. Name another --out.")
        if is_site(folder / "index.html"):
            raise InputError(f"{folder} is a built site, where students would find the key. Name another --out.")
    pages = {out / "key.html": True, out / "worksheets.html": False}
    for path in pages:
        if path.exists() and _SIGNATURE.encode() not in path.read_bytes():
            raise InputError(f"{path} is a file that searchlab did not make. Name another --out.")
    out.mkdir(parents=True, exist_ok=True)
    for path, answers in pages.items():
        page = templates().get_template("paper.html").render(course=course, answers=answers)
        path.write_text(page, encoding="utf-8")
    return list(pages)
