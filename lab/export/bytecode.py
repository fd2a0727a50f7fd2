"""Compiling Python ahead of time, with Pyodide itself, so that the browser parses none."""

import shutil
import tempfile
from pathlib import Path
from zipfile import ZipFile

from lab.export.tools import deno

Files = dict[str, bytes]
SCRIPT = Path(__file__).with_suffix(".mjs")


def unzip(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def compiled(files: Files, pyodide: Path) -> Files:
    """Return the files with each .py replaced by its .pyc."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(pyodide, folder / "pyodide")
        shutil.copy(SCRIPT, folder)
        with ZipFile(folder / "sources.zip", "w") as sources:
            for name in files:
                if name.endswith(".py"):
                    sources.writestr(name, files[name])
        permissions = ["--allow-read", "--allow-write=.", "--allow-env", "--allow-sys"]
        deno("compile Python for the browser", ["run", "--no-config", *permissions, SCRIPT.name], folder)
        return {name: data for name, data in files.items() if not name.endswith(".py")} | unzip(folder / "bytecode.zip")
