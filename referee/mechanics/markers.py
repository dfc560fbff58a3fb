"""Correcting a status or an item: `mark`, `unmark`, `give` and `take`, each made from a game's table of them.

MARKERS = {"stopped": on_models("stopped"), "reserve": on_models("reserve", on=1, off=0), "nukes": Counter(...)}
commands = (*marker_commands(MARKERS, "For figures: stopped, reserve.", "a.2 stopped"), ...)
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.common.errors import Refusal
from referee.common.wording import agreeing, slug
from referee.engine.book import require
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.commands.names import Party
from referee.engine.commands.slots import PHRASE, SLOTS, one_of
from referee.engine.parties import called
from referee.engine.play import AnyPlay
from referee.engine.state import Model

Switch = Callable[[Any, Sequence[Any], bool], None]
"""Takes the game, the models, and whether it goes on or comes off. It may refuse."""


@dataclass(frozen=True)
class Marker:
    switch: Switch
    spellings: tuple[str, ...] = ()
    """Others that the plain form takes. Synonyms belong in the game's word list."""


@dataclass(frozen=True)
class Counter:
    """A marker with a number, as in `mark a leadership 2`."""

    set: Callable[[Any, Sequence[Any], int], None]
    least: int
    most: int


def on_models(field: str, *, on: object = True, off: object = False) -> Marker:
    """A marker that is just a field of each model."""
    return Marker(lambda play, models, is_on: play.change_all(models, **{field: on if is_on else off}))


def on_units(field: str) -> Marker:
    """A marker that is just a field of each model's unit."""
    return Marker(lambda play, models, is_on: change_units(play, models, **{field: is_on}))


def change_units(play: AnyPlay, models: Sequence[Model], **changes: object) -> None:
    units = play.state.units
    play.update(units={**units, **{model.unit: units[model.unit].but(**changes) for model in models}})


def marker_commands(
    table: Mapping[str, Marker | Counter], about: str, *examples: str, who: Slot = SLOTS["WHO"]
) -> list[Command]:
    """`mark` and `unmark`. `about` goes in the help, and each example is the words after the verb.

    The first example is also shown for `unmark`. `who` may read a `Party`, or just a list of models.
    """
    markers = {name: entry for name, entry in table.items() if isinstance(entry, Marker)}
    counters = {name: entry for name, entry in table.items() if isinstance(entry, Counter)}
    slots = {
        "WHO": who,
        "MARKER": Slot(
            f"a marker ({', '.join(list(markers)[:2])})",
            PHRASE,
            lambda play, text: _marker_called(text, markers, counters),
            lambda view: markers,
        ),
        "COUNTER": Slot(f"a counter ({', '.join(counters)})", "|".join(counters), words=lambda view: counters),
    }

    def mark(play: AnyPlay, who: Any, marker: str = "", counter: str = "", number: int = 0) -> None:
        name, models = _named(play, who)
        if marker:
            markers[marker].switch(play, models, True)
            play.say(f"{agreeing(name, 'is', 'are')} marked {marker}.")
            return
        kind = counters[counter]
        if not kind.least <= number <= kind.most:
            raise Refusal(f"{counter.capitalize()} runs from {kind.least} to {kind.most}. Give one of those.")
        kind.set(play, models, number)
        play.say(f"{agreeing(name, 'has', 'have')} {counter} {number}.")

    def unmark(play: AnyPlay, who: Any, marker: str) -> None:
        """Take a marker off."""
        name, models = _named(play, who)
        markers[marker].switch(play, models, False)
        play.say(f"{agreeing(name, 'is', 'are')} no longer marked {marker}.")

    mark.__doc__ = f"Put a marker on models or their unit.\n\n{about}"
    usage = [*(["mark WHO COUNTER number:N"] if counters else []), "mark WHO MARKER"]
    return [
        command(Kind.CORRECTION, *usage, examples=[f"mark {words}" for words in examples], slots=slots)(mark),
        command(Kind.CORRECTION, "unmark WHO MARKER", examples=[f"unmark {examples[0]}"], slots=slots)(unmark),
    ]


def item_commands(
    items: Callable[[Any], Mapping[str, Switch]], about: str, example: str, *, who: Slot = SLOTS["WHO"]
) -> list[Command]:
    """`give` and `take`. House rules may add items, so the table is made from the game.

    The game's `situation` lists their names under the words "item", for completion and the reader.
    """
    slots = {"WHO": who, "ITEM": one_of("an item", "item", items, "item", PHRASE)}

    def give(play: AnyPlay, who: Any, item: str) -> None:
        name, models = _named(play, who)
        items(play)[item](play, models, True)
        play.say(f"Given to {name}: {item}.")

    def take(play: AnyPlay, who: Any, item: str) -> None:
        """Take an item away."""
        name, models = _named(play, who)
        items(play)[item](play, models, False)
        play.say(f"Taken from {name}: {item}.")

    give.__doc__ = f"Give a model an item.\n\n{about}"
    return [
        command(Kind.CORRECTION, f"{verb} WHO ITEM", examples=[f"{verb} {example}"], slots=slots)(function)
        for verb, function in (("give", give), ("take", take))
    ]


def _marker_called(text: str, markers: Mapping[str, Marker], counters: Mapping[str, Counter]) -> str:
    name = next((name for name, marker in markers.items() if slug(text) in marker.spellings), slug(text))
    if name in counters:
        raise Refusal(f"{name.capitalize()} is a number. Give it with mark, as in {name} {counters[name].least}.")
    require(name, markers, "marker")
    return name


def _named(play: AnyPlay, who: Party[Model] | Sequence[Model]) -> tuple[str, Sequence[Model]]:
    if not isinstance(who, Party):
        return called(play, who), who
    return who.name if who.whole or who.by_number else called(play, who.models), who.models
