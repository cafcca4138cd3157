import json

from playwright.sync_api import expect
from support.manual import ROOT


def test_the_trainer_reads_stored_progress(page):
    saved = (ROOT / "tests" / "stored" / "trainer-1.json").read_text("utf-8")
    page.add_init_script(f"localStorage.setItem('cutcard.trainer', {json.dumps(saved)})")
    page.goto("/trainer")
    expect(page.locator("#weakest tbody td")).to_have_text(["hard 16 vs T", "2 of 8", "0.250"])
    expect(page.locator("#figures")).to_contain_text("3 of 4")
    expect(page.locator("#storage")).to_be_hidden()
