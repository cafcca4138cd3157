import re

import pytest
from support.manual import PAGES, ROOT


def text_of(page):
    return page.read_text("utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page).lower())
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', text_of(page))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    readme, *others = PAGES
    assert [p for p in others if f"({p.relative_to(ROOT).as_posix()})" not in text_of(readme)] == []
