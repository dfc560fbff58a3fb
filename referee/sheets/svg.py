"""Building SVG. Text goes in as text, so no name can become markup."""

from collections.abc import Iterable
from functools import cache, lru_cache
from xml.etree.ElementTree import Element, SubElement, tostring

from markupsafe import Markup


@cache
def _spelt(key: str) -> str:
    return key.rstrip("_").replace("_", "-")


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def _attributes(values: dict[str, object]) -> dict[str, str]:
    return {_spelt(key): number(value) if isinstance(value, float) else str(value) for key, value in values.items()}


def root(box: Iterable[float], label: str, **attributes: object) -> Element:
    own = {"viewBox": " ".join(map(number, box)), "role": "img", "aria_label": label}
    return Element("svg", _attributes({**own, **attributes}))


def add(parent: Element, tag: str, text: str = "", /, **attributes: object) -> Element:
    """In an attribute's name, _ stands for a hyphen."""
    element = SubElement(parent, tag, _attributes(attributes))
    element.text = text or None
    return element


def markup(svg: Element) -> Markup:
    return Markup(tostring(svg, encoding="unicode"))
