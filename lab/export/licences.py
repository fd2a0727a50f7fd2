"""The licences of everything that a site carries."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path

from lab.export.bytecode import Files


def licence_text(packages: Files, npm: Path) -> str:
    def standard(name: str) -> str:
        return str(json.loads((npm / "licences" / f"{name}.json").read_bytes())["licenseText"])

    version = json.loads((npm / "pyodide" / "package.json").read_bytes())["version"]
    sections = {
        "Reasoning Search Lab": distribution("reasoning-search-lab").read_text("licenses/LICENSE") or "MIT",
        f"Pyodide {version}, unmodified; its source is at github.com/pyodide/pyodide": standard("MPL-2.0"),
        "CPython and its standard library, compiled and with unused modules left out": standard("Python-2.0"),
        "The Ace editor, as Panel carries it; copyright 2010 Ajax.org B.V.": standard("BSD-3-Clause"),
    }
    sections["Changes to the Python packages"] = (
        "The packages below are compiled to bytecode, with unused modules and documentation strings left out. "
        "The index modules of Bokeh and Panel are rewritten to import their parts on first use."
    )
    for name, data in packages.items():
        if re.search(r"\.dist-info/.*(licen[cs]e|copying|notice)", name, re.IGNORECASE):
            sections[name.replace(".dist-info", "")] = data.decode("utf-8")
    return "\n\n".join(f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}" for title, text in sections.items()) + "\n"
