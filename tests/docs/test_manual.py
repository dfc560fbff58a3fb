"""The manual's examples are run, its generated pages are current, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from referee.cli.commands import referee
from tests.docs.pages import DOCS, pages

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page):
    """Each fenced block's language and text."""
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def test_the_generated_pages_are_up_to_date():
    stale = [name for name, text in pages().items() if (DOCS / name).read_text(encoding="utf-8") != text]
    assert stale == [], "run: python -m tests.docs.pages"


def run_transcript(transcript):
    """`$` starts a command, `>` is a line typed into it, and the rest is what it prints. `...` skips some."""
    command, *lines = transcript.splitlines()
    typed = "".join(f"{line[2:]}\n" for line in lines if line.startswith("> "))
    printed = [line for line in lines if not line.startswith("> ")]
    result = CliRunner().invoke(referee, shlex.split(command)[1:], input=typed, catch_exceptions=False)
    pattern = re.escape("\n".join(printed)).replace(re.escape("..."), ".*")
    assert re.fullmatch(pattern, result.output.strip(), re.DOTALL), f"{command} printed:\n{result.output}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if {"console", "python"} & dict(blocks(page)).keys()], ids=lambda page: page.name
)
def test_the_examples_do_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, text in blocks(page):
        if language == "toml":
            # A file's first line gives its name.
            Path(re.match(r"# (\S+\.toml)\n", text)[1]).write_text(text, encoding="utf-8")
        elif language == "console":
            for transcript in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                run_transcript(transcript.strip())
        elif language == "python":
            exec(text, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE) if anchor else []
        if not target.exists() or (anchor and anchor not in [h.lower().replace(" ", "-") for h in headings]):
            broken.append(link)
    assert broken == []
