"""Reading a sheet without a browser."""

import html
import re


def source(path):
    return path.read_text(encoding="utf-8")


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def topics_in(markup):
    """The rules, profiles, weapons and terrain that have a paragraph or a row."""
    return set(re.findall(r'data-topic="([\w-]+)"', markup))


def sections(path):
    return sections_of(source(path))


def sections_of(markup):
    """The markup of each, by its id or else its heading."""
    found = re.findall(r'<section(?: id="(\w+)")?[^>]*>(.*?)</section>', markup, re.DOTALL)
    return {name or re.search(r"<h2>(.*?)</h2>", body)[1]: body for name, body in found}
