"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return [code for _, code in re.findall(rf"^(`{{3,}}){language}\n(.*?)^\1$", text, re.DOTALL | re.MULTILINE)]


@pytest.mark.parametrize("example", blocks("python-api.md", "python"), ids=lambda code: code.split("\n")[0])
def test_the_python_examples_hold(example):
    assert "assert " in example
    exec(example, {"__name__": "example"})


def test_every_link_leads_to_a_file_and_every_page_is_listed():
    linked = {
        (page.parent / target).resolve()
        for page in PAGES
        for target in re.findall(r"\]\(([\w/.-]+)", re.sub(r"(?s)(`+).*?\1", "", page.read_text(encoding="utf-8")))
    }
    assert [path for path in linked if not path.exists()] == []
    assert set(PAGES[1:]) <= linked
