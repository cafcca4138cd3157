"""Finding and starting a Chromium for Playwright to drive."""

import shutil
from pathlib import Path

_NAMES = ("chromium", "chromium-browser", "google-chrome")
MISSING = f"None of {', '.join(_NAMES)} is on PATH. Install one, or: playwright install chromium"


def launch_chromium(playwright):
    """The system's Chromium, or else Playwright's own, or else None."""
    for path in (*map(shutil.which, _NAMES), playwright.chromium.executable_path):
        if path and Path(path).exists():
            flags = ["--disable-gpu", "--disable-quic"]
            return playwright.chromium.launch(executable_path=path, args=flags)
    return None
