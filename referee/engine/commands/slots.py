"""The capitalised words of usage lines: what each accepts, means and completes to."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from referee.common.fields import NAME
from referee.common.wording import slug
from referee.engine.book import require
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.names import Party, Place, find_party, find_place
from referee.engine.play import AnyPlay
from referee.engine.views import View
from referee.geometry import hexes, notation
from referee.geometry.points import Point

_ONE = rf"{NAME}(?:\.[\w-]+)?"
WHO = rf"{_ONE}(?:,{_ONE})*"
WAY = "[ns][ew]?"
PHRASE = rf"{NAME}(?:\s+{NAME})*"
_KIND = rf"{NAME}(?:\s+(?!circle|rect|poly|line){NAME}(?=\s+[a-z]))?"


def read_hex(play: AnyPlay, text: str) -> hexes.Hex:
    return play.ruleset.surface(play.state).read(text)[0]


def read_target(play: AnyPlay, text: str) -> Party[Any] | Place:
    if re.fullmatch(hexes.HEX, text) or re.fullmatch(notation.POINT, text):
        return Place(*play.ruleset.surface(play.state).read(text))
    return find_place(play, slug(text)) or find_party(play, text)


def read_spot(play: AnyPlay, answer: str) -> Point:
    """An answer that gives a point, or names something that stands at one."""
    if re.fullmatch(WHO, answer) and answer.partition(".")[0] in play.known.names():
        return read_target(play, answer).at
    return notation.read_point(re.sub(r"^([0-9.]+) ([0-9.]+)$", r"\1,\2", answer))


def one_of(
    about: str, what: str, known: Callable[[AnyPlay], Mapping[str, object]], words: str, pattern: str = NAME
) -> Slot:
    """A name from the ruleset, completed from the view's list of that sort."""

    def read(play: AnyPlay, text: str) -> str:
        require(slug(text), known(play), what)
        return slug(text)

    return Slot(about, pattern, read, lambda view: view.words.get(words, ()))


def _party_names(view: View) -> Iterable[str]:
    yield from (unit.name for unit in view.units)
    for model in view.models:
        yield model.name
        if model.profile:
            yield f"{model.unit}.{model.profile}"


def _place_names(view: View) -> Iterable[str]:
    yield from (fixture.name for fixture in view.fixtures)
    yield from view.words.get("place", ())
    yield from (feature.name for feature in view.ground.features)


def _read_kind(play: AnyPlay, text: str) -> str:
    return play.book.terrain_called(text)


def _unquoted(play: AnyPlay, text: str) -> str:
    return text[1:-1] if re.fullmatch(r'["“][^"”]+["”]', text) else text


SLOTS: dict[str, Slot] = {
    "WHO": Slot("a unit or model (a, a.2)", WHO, find_party, _party_names, takes=(Sort.NAME,)),
    "FALLEN": Slot(
        "a unit or model off the table", WHO, lambda play, text: find_party(play, text, fallen=True), takes=(Sort.NAME,)
    ),
    "TARGET": Slot(
        "a target (w1, w1.2, h1, 30,20)",
        rf"{notation.POINT}|{WHO}|{hexes.HEX}",
        read_target,
        lambda view: [*_party_names(view), *_place_names(view)],
        takes=(Sort.NAME, Sort.POINT),
    ),
    "POINT": Slot("a point (30,20)", notation.POINT, lambda play, text: notation.read_point(text), takes=(Sort.POINT,)),
    "HEX": Slot("a hex (0808)", hexes.HEX, read_hex, takes=(Sort.POINT,)),
    "WAY": Slot(
        "a direction (n, ne, se, s, sw, nw)", WAY, lambda play, text: hexes.WAYS.index(text), takes=(Sort.DIRECTION,)
    ),
    "VECTOR": Slot(
        "a vector (9e, 7@2h)", notation.VECTOR, lambda play, text: notation.read_vector(text), takes=(Sort.VECTOR,)
    ),
    "DIR": Slot(
        "a direction (ne, 2h)",
        notation.DIRECTION,
        lambda play, text: notation.read_direction(text),
        takes=(Sort.DIRECTION,),
    ),
    "INCHES": Slot(
        "a length (6, 4.5)", notation.LENGTH, lambda play, text: notation.read_length(text), takes=(Sort.LENGTH,)
    ),
    "N": Slot("a whole number", r"[+-]?[0-9]{1,6}", lambda play, text: int(text), takes=(Sort.NUMBER,)),
    "NAME": Slot("a name that starts with a letter", NAME, lambda play, text: slug(text), takes=(Sort.NEW, Sort.NAME)),
    "UNIT": Slot(
        "a unit's name that starts with a letter",
        NAME,
        lambda play, text: slug(text),
        lambda view: [u.name for u in view.units],
        takes=(Sort.NEW, Sort.NAME),
    ),
    "TEXT": Slot("some text", r".+", _unquoted, verbatim=True, takes=(Sort.TEXT,)),
    "SIDE": Slot("a side", NAME, one_of("", "side", lambda play: play.sides, "").read, lambda view: view.sides),
    "PROFILE": one_of("a profile", "profile", lambda play: play.book.recruits(), "profile", PHRASE),
    "KIND": Slot("a kind of terrain", _KIND, _read_kind, lambda view: view.words["terrain"]),
    "OPTION": Slot("an option", NAME, lambda play, text: slug(text), lambda view: view.options),
    "VALUE": Slot(
        "its value",
        rf"{notation.LENGTH}$|[\w -]+",
        # A number must not become a word, or the reader would find it in every line.
        words=lambda view: [value for value in view.words["value"] if not re.fullmatch(notation.LENGTH, value)],
        takes=(Sort.WORD, Sort.NUMBER),
    ),
    "TOPIC": Slot("a topic", PHRASE, lambda play, text: slug(text), lambda view: view.words["topic"]),
}
