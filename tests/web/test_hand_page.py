import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_typed_cards_are_played_cleared_and_undone(page):
    page.goto("/hand")
    expect(page.locator("#plays")).to_contain_text("Add your two cards and the dealer's upcard")
    page.keyboard.type("106k")
    expect(page.locator("#verdict")).to_have_text("Hit")
    expect(page.locator("#dealer")).to_contain_text("After the peek")
    page.keyboard.type("s5544")
    expect(page.locator("#verdict")).to_have_text("Stand")
    expect(page.locator("#plays")).to_contain_text("Differs from the chart, which says hit")
    page.keyboard.press("n")
    expect(page.locator("#seen .card")).to_have_count(7)
    expect(page.locator("#running")).to_have_text("+3")
    page.keyboard.press("Backspace")
    expect(page.locator("#verdict")).to_have_text("Stand")


def test_the_address_restores_tapped_cards(page):
    page.goto("/hand?rules=1D")
    for rank in "AAAA":
        page.click(f"#key-{rank}")
    page.select_option("#count", "zen")
    page.reload()
    expect(page.locator("#hand-note")).to_have_text("soft 13")
    expect(page.locator("#count")).to_have_value("zen")
    expect(page.locator("#key-A")).to_be_disabled()
    page.click("#new-shoe")
    expect(page.locator("#left")).to_contain_text("52 cards left")


def test_a_damaged_link_says_what_it_lost(page):
    page.goto("/hand?hand=T6T&upcard=7&seen=<b>")
    expect(page.locator("#verdict")).to_have_text("Bust")
    expect(page.locator("#seen-error")).to_contain_text("could not be read")
