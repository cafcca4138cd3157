"""Time from changing a rule in Chromium to the new chart being painted. The target is 200 ms.

Every change leads to a game that the server has not yet analysed.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median

from measure import duration, print_table
from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.chromium import MISSING, launch_chromium

SERVE = [sys.executable, "-m", "cutcard", "serve", "--port", "0"]
PATIENCE = 300_000  # ms, for the kernels' first compilation

# A Gray code: changing one of these rules at a time, it never comes back to a game.
SWITCHES = {
    "h17": ("S17", "H17"),
    "surrender": ("NS", "LS"),
    "decks": ("6D", "8D"),
    "das": ("DAS", "NDAS"),
    "resplit_aces": ("NRSA", "RSA"),
}
MOST_CHANGES = 2 ** len(SWITCHES) - 1

TIME_A_CHANGE = """([name, value]) => new Promise((done) => {
  const start = performance.now();
  const afterPaint = () => setTimeout(() => done((performance.now() - start) / 1000));
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(afterPaint);
  }).observe(document.getElementById("chart-rules"), { childList: true });
  const control = document.getElementById(`rule-${name}`);
  control.value = value;
  control.dispatchEvent(new Event("change"));
})"""


def change(step: int) -> tuple[str, str]:
    """The rule that changes at this step, counting from 1, and its new value."""
    bit = (step & -step).bit_length() - 1
    name, values = list(SWITCHES.items())[bit]
    return name, values[(step ^ step >> 1) >> bit & 1]


def time_changes(url: str, changes: int) -> list[float]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright) or sys.exit(MISSING)
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.goto(url)
        page.wait_for_selector("#chart-rules:has-text('6D')", state="attached", timeout=PATIENCE)
        page.wait_for_selector("#status", state="hidden", timeout=PATIENCE)
        return [page.evaluate(TIME_A_CHANGE, change(step + 1)) for step in range(changes)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=MOST_CHANGES, help="at most %(default)s")
    changes = min(parser.parse_args().changes, MOST_CHANGES)
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if "://" in word)
            seconds = time_changes(url, changes)
        finally:
            server.terminate()
    row = ("a rule change, to the new chart", duration(median(seconds)), duration(max(seconds)))
    print_table(("Job", "Median", "Slowest"), [row])


if __name__ == "__main__":
    main()
