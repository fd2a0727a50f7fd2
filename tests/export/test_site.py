import os
import shutil
import subprocess
import sys
import threading
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

import pytest

from lab.core.errors import InputError
from lab.core.files import LESSONS
from lab.export import tools
from lab.export.server import SiteServer
from lab.export.site import build_site

ROOT = Path(__file__).parents[2]
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("built")).parent


@pytest.fixture
def site(built, tmp_path):
    return shutil.copytree(built, tmp_path / "site")


@pytest.fixture
def edited_lessons(tmp_path):
    lessons = shutil.copytree(LESSONS, tmp_path / "lessons")
    (lessons / "99-more.md").write_text('+++\ntitle = "One more"\n+++\nText.\n')
    return lessons


def test_a_second_build_runs_no_program_and_gives_the_same_bytes(built, tmp_path, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda *arguments, **options: pytest.fail("A cached build ran a program"))
    assert contents(build_site(tmp_path).parent) == contents(built)


def test_licences_ship_with_the_site(built):
    text = (built / "licences.txt").read_text(encoding="utf-8")
    for name in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "numpy-", "bokeh-", "panel-", "MIT License"):
        assert name in text


def test_no_file_is_too_large_for_a_host(built):
    assert max(map(len, contents(built).values())) < 25 * 2**20


@pytest.mark.parametrize("name", ["thesis.tex", "index.html"])
def test_a_folder_we_did_not_make_is_refused_and_untouched(tmp_path, name):
    (tmp_path / name).write_text("Years of work")
    with pytest.raises(InputError, match="did not make"):
        build_site(tmp_path)
    assert contents(tmp_path) == {name: b"Years of work"}


def test_a_rebuild_removes_its_own_stale_files_and_no_others(site, edited_lessons):
    stale, foreign = site / "runtime" / "lab-0-0123456789ab.js", site / "CNAME"
    stale.write_text("old")
    foreign.write_text("ours")
    assert "One more" in build_site(site, edited_lessons).read_text(encoding="utf-8")
    assert (stale.exists(), foreign.exists()) == (False, True)


def test_a_mistake_in_a_lesson_leaves_the_previous_site_whole(site, built, edited_lessons):
    (edited_lessons / "99-more.md").write_text("No front matter")
    with pytest.raises(InputError, match=r"99-more\.md:1"):
        build_site(site, edited_lessons)
    assert contents(site) == contents(built)


def test_a_full_disk_leaves_the_previous_site_whole(site, built, edited_lessons, monkeypatch):
    write = Path.write_bytes

    def write_until_full(path, data):
        write(path, data[:100])
        if path.name.startswith("index"):
            raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(OSError, match="No space"):
        build_site(site, edited_lessons)
    assert contents(site) == contents(built)


def test_a_failed_step_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEARCHLAB_CACHE", str(tmp_path))

    def make(folder):
        (folder / "half").touch()
        tools.run("fetch it", [sys.executable, "-c", "raise SystemExit('no network')"], folder)

    with pytest.raises(tools.BuildError, match=r"Could not fetch it\.\nno network"):
        tools.cached("thing", [b""], make)
    assert not list(tmp_path.glob("thing-*"))


@pytest.fixture
def address(site):
    with SiteServer(site, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server.addresses()[0]
        server.shutdown()


def test_thirty_clients_at_once_all_get_the_site_whole(site, address):
    files, start = contents(site), threading.Barrier(30)

    def visit(_):
        start.wait()
        return all(fetch(address + name, timeout=60).read() == data for name, data in files.items())

    with ThreadPoolExecutor(30) as pool:
        assert list(pool.map(visit, range(30))) == [True] * 30


@pytest.mark.parametrize("path", ["runtime/", "marks.csv", "../marks.csv", "%2e%2e/marks.csv", "runtime/../marks.csv"])
def test_the_server_serves_only_the_site(site, address, path):
    for folder in (site, site.parent):
        (folder / "marks.csv").write_text("private")
    with pytest.raises(urllib.error.HTTPError, match="404"):
        fetch(address + path)


def test_a_busy_port_is_a_clear_error(site, address):
    with pytest.raises(InputError, match="Try another"):
        SiteServer(site, "127.0.0.1", int(address.rstrip("/").rsplit(":", 1)[1]))


def test_the_wheel_builds_and_shares_the_same_site_outside_the_checkout(built, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "installed", "zip")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "installed")}, "encoding": "utf-8"}
    where = subprocess.check_output([sys.executable, "-c", "import lab.core.files as f; print(f.LESSONS)"], **options)
    assert Path(where.strip()).is_relative_to(tmp_path)
    subprocess.run([sys.executable, "-m", "lab.cli", "build"], check=True, **options)
    assert contents(tmp_path / "build" / "site") == contents(built)

    command = [sys.executable, "-m", "lab.cli", "serve", "--no-open", "--port", "0", "--host", "0.0.0.0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as server:
        try:
            said = "".join(takewhile(lambda line: "Ctrl+C" not in line, server.stdout))
            assert "▄" in said, "a QR code"
            loopback = next(word for word in said.split() if word.startswith("http://127.0.0.1:"))
            assert fetch(loopback).read() == build_site(tmp_path / "served", changing=True).read_bytes()
        finally:
            server.terminate()
