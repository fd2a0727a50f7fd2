"""Finding a Chromium, for the benchmark and the browser tests."""

import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)


def installed_chromium() -> str | None:
    """Return the path of an installed Chromium, or None to leave the choice to Playwright."""
    candidates = [os.environ.get("SEARCHLAB_CHROMIUM", ""), *_NAMES, *map(os.path.expandvars, _PLACES)]
    return next(filter(None, map(shutil.which, candidates)), None)
