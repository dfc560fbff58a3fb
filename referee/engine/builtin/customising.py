"""Making a table one's own: its size, and the names, colours and make-up of its units."""

import re

from referee.common.errors import Refusal
from referee.common.fields import LONGEST_NAME, LONGEST_TITLE, NAME
from referee.common.wording import listed, slug
from referee.engine.book import require
from referee.engine.builtin.layout import move_terrain, replace_fixture, touches_table
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.names import Party, Place, new_name
from referee.engine.forces import COLOURS, stand_clear
from referee.engine.play import AnyPlay
from referee.engine.renaming import renamed
from referee.engine.scenario import LARGEST_TABLE, SMALLEST_TABLE
from referee.engine.state import Fixture, Model
from referee.geometry.notation import LENGTH, inches, read_length
from referee.geometry.terrain import Feature, Terrain


def _read_size(play: AnyPlay, text: str) -> tuple[float, float]:
    """In `6x4ft`, the feet apply to both numbers."""
    match = re.fullmatch(rf"({LENGTH})\s*(?:x|×|by|\s)\s*({LENGTH})", text)
    assert match
    unit = "".join(re.findall(r"[a-z'′’]", match[2])) if match[1][-1].isnumeric() else ""
    return read_length(match[1] + unit), read_length(match[2])


def _read_colour(play: AnyPlay, text: str) -> str:
    colour = slug(text)
    require(colour, dict.fromkeys(COLOURS), "colour")
    return colour


_SIZE = Slot(
    "a width and a depth (72 48, 6x4ft)", rf"{LENGTH}\s*(?:x|×|by|\s)\s*{LENGTH}", _read_size, takes=(Sort.RAW,)
)
_COLOUR = Slot("a colour", NAME, _read_colour, lambda view: COLOURS)
_DEGREES = Slot(
    "degrees clockwise (45, -90)",
    r"[+-]?[0-9]{1,3}(?:\.[0-9]+)?(?:\s?(?:°|degrees|deg))?",
    lambda play, text: float(text.rstrip(" °degrs")),
    takes=(Sort.NUMBER, Sort.DIRECTION),
)


@command(Kind.CORRECTION, "table SIZE", examples=["table 6x4ft", "table 72 72"], slots={"SIZE": _SIZE})
def table(play: AnyPlay, size: tuple[float, float]) -> None:
    """Set the table's width and depth. Its south-west corner stays where it is."""
    if not all(SMALLEST_TABLE <= length <= LARGEST_TABLE for length in size):
        raise Refusal(f"A table is {SMALLEST_TABLE} to {LARGEST_TABLE} inches each way. For feet, write it like 6x4ft.")
    play.update(width=size[0], depth=size[1])
    state, holds = play.state, play.ground.holds
    off = list(dict.fromkeys(model.unit for model in state.on_table() if not holds(model.at)))
    off += [fixture.name for fixture in state.fixtures() if not holds(fixture.at)]
    off += [piece.name for piece in state.terrain if not touches_table(play, piece)]
    if off:
        seen = [name for name in off if name in play.known.names()] or ["something hidden"]
        raise Refusal(f"That would leave {listed(seen)} off the table. Use place or remove on them first.")
    play.say(f"The table is {inches(size[0])} by {inches(size[1])}.")


@command(
    Kind.CORRECTION,
    "rotate what:TARGET DEGREES",
    aliases=["turn"],
    examples=["rotate a 45", "rotate a -90"],
    slots={"DEGREES": _DEGREES},
)
def rotate(play: AnyPlay, what: Party[Model] | Place, degrees: float) -> None:
    """Turn terrain or a unit clockwise about its middle. Anything else that has a facing turns on the spot."""
    if isinstance(what, Party):
        turned = [
            play.change(m, at=m.at.turned(what.at, degrees), facing=(m.facing + degrees) % 360) for m in what.models
        ]
        if len(turned) > 1:
            stand_clear(play, turned)
    elif isinstance(what.fixture, Feature):
        move_terrain(play, what.fixture.piece.turned(degrees))
    elif what.fixture and (fixture := what.fixture.turned(degrees)):
        replace_fixture(play, what.name, fixture)
    else:
        things = listed(["terrain", *play.ruleset.fixture_nouns, "a unit"], "or")
        raise Refusal(f"{what.name} is only a point, and cannot turn. Name {things}.")
    play.say(f"Turned {what.name} {degrees:g} degrees.")


def _unit(who: Party[Model]) -> str:
    if not who.whole:
        raise Refusal(f"{who.name} is not a unit. Name a whole one, such as {who.models[0].unit}.")
    return who.name


@command(
    Kind.CORRECTION,
    "rename what:TARGET TEXT",
    examples=["rename a rico", "rename a Rico's Roughnecks"],
)
def rename(play: AnyPlay, what: Party[Model] | Place, text: str) -> None:
    """Change the name that you type for a unit or for anything else on the table.

    Several words, or any once the game has begun, give a unit a title instead.
    """
    text = re.sub("^(to|as) ", "", text)
    is_name = re.fullmatch(NAME, text) and len(text) <= LONGEST_NAME
    if isinstance(what, Place):
        if not what.fixture:
            raise Refusal(f"{what.name} is only a point. {play.ruleset.naming_hint}")
        fixture = what.fixture.piece if isinstance(what.fixture, Feature) else what.fixture
        _rename_fixture(play, fixture, new_name(play, slug(text)))
    elif is_name and (not play.state.turn or play.scenario.free_play):
        old, new = _unit(what), new_name(play, slug(text))
        play.state = renamed(play.state, old, new)
    else:
        title(play, what, text)
        return
    play.say(f"{what.name} is now called {slug(text)}.")


def _rename_fixture(play: AnyPlay, fixture: Terrain | Fixture, new: str) -> None:
    """Warns if the scenario refers to it by its old name, for example as the place to hold."""
    before = {fault.path for fault in play.ruleset.set_up_faults(play)}
    play.state = renamed(play.state, fixture.name, new)
    if any(fault.path not in before for fault in play.ruleset.set_up_faults(play)):
        play.say(f"The scenario needs something called {fixture.name}. Give that name to another, or undo.", "warning")


@command(Kind.CORRECTION, "title WHO TEXT", examples=["title a Roughnecks"])
def title(play: AnyPlay, who: Party[Model], text: str) -> None:
    """Give a unit a title for the roster. Its short name stays the one to type."""
    if len(text) > LONGEST_TITLE:
        raise Refusal(f"That title is too long. Keep to {LONGEST_TITLE} characters.")
    play.update(units={**play.state.units, _unit(who): play.state.units[who.name].but(title=" ".join(text.split()))})
    play.say(f"{who.name} has the title {text}.")


@command(
    Kind.CORRECTION, "colour WHO COLOUR", aliases=["color"], examples=["colour a purple"], slots={"COLOUR": _COLOUR}
)
def colour(play: AnyPlay, who: Party[Model], colour: str) -> None:
    """Match a unit's colour to the paint on its bases."""
    play.update(units={**play.state.units, _unit(who): play.state.units[who.name].but(colour=colour)})
    play.say(f"{who.name} is {colour}.")


@command(Kind.CORRECTION, "change WHO PROFILE", examples=["change a.1 {profile}"])
def change(play: AnyPlay, who: Party[Model], profile: str) -> None:
    """Give models another profile of the same side."""
    if profile in play.book.squads:
        raise Refusal(f"{profile} is a whole squad. Name a profile.")
    if any(play.side(model) != play.book.profiles[profile].side for model in who.models):
        raise Refusal(f"A {profile} is on the other side from {who.name}. Use remove, and then add.")
    changed = [play.change(model, profile=profile) for model in who.models]
    if any(len(play.crowd.around(model.at, play.base(model).radius)) > 1 for model in changed):
        stand_clear(play, changed)
    play.say(f"{who.name} now has the profile {profile}.")


MEASURED = [table, rotate, change]
COMMANDS = [rename, title, colour]
