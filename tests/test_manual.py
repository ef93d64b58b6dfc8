"""The manual's links, the source files that it names, and the pages that the code names, all exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("translation/**/*.md")])


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """The anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))


def resolves(link, start):
    path, _, anchor = link.partition("#")
    target = start.parent / path if path else start
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    assert [link for link in links(page) if not resolves(link, page)] == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/**/*.md")) - linked == set()


def test_every_source_file_that_the_manual_names_exists():
    folders = ("bot", "renderers", "translation", "tests", "tools", "benchmarks")
    files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.py")] + ["/run.py"]
    named = {name for page in PAGES for name in re.findall(r"`([\w/]+\.py)`", prose(page))}
    assert named and [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []


def test_every_page_that_the_code_names_exists():
    sources = [path for folder in ("bot", "tools", "benchmarks") for path in (ROOT / folder).rglob("*.py")]
    text = "\n".join(path.read_text("utf-8") for path in [*sources, ROOT / "run.py", ROOT / ".env.example"])
    named = re.findall(r"\bdocs/[\w/-]+\.md(?:#[\w-]+)?", text)
    assert named and [link for link in named if not resolves(link, ROOT / "README.md")] == []
