import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect


def test_panel_serve_shows_the_same_widgets(page):
    command = [sys.executable, "-m", "panel", "serve", "app.py", "--address", "127.0.0.1", "--port", "0"]
    command += ["--allow-websocket-origin", "*"]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stderr=subprocess.STDOUT, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            page.goto(next(found[0] for line in server.stdout if (found := re.search(r"http://\S+/app", line))))
            page.get_by_role("button", name="+2", exact=True).click()
            expect(page.get_by_role("status")).to_contain_text("You are at 3")
            page.get_by_text("Search", exact=True).click()
            page.get_by_role("slider", name="Beam width").fill("3")
            expect(page.get_by_role("status")).to_contain_text("48 checks")
            expect(page.locator(".plot .bk-Canvas")).to_have_count(2)
        finally:
            server.kill()
