"""The docs name only pages, headings and files that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def dead_ends(page):
    text = page.read_text()
    for name, anchor in re.findall(r"\]\((?!http)([^)# ]*)#?([^) ]*)\)", text):
        linked = page.parent / name if name else page
        if not linked.exists() or (anchor and anchor not in anchors(linked)):
            yield f"{name}#{anchor}"
    paths = re.findall(r"`((?:model|oracles|fuzz|configs|tests)/[\w./-]*)`", text)
    yield from (each for each in paths if not (ROOT / each).exists())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_leads_nowhere_dead(page):
    assert list(dead_ends(page)) == []


def test_dead_ends_are_found(tmp_path):
    (page := tmp_path / "a.md").write_text("# A\n[x](#a) [y](#b) [z](b.md) `fuzz/api.py` `fuzz/gone.py`")
    assert list(dead_ends(page)) == ["#b", "b.md#", "fuzz/gone.py"]
