"""Bugs take their numbers as they come into sight, so that a number tells nothing of those that are still hidden."""

from collections.abc import Sequence

from referee.common.wording import listed
from referee.engine.commands.names import Party
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import is_seen


def number_in_turn(play: DirtPlay, appearing: Sequence[Element]) -> list[Element]:
    """Those that have no fixed number exchange theirs for their unit's lowest. Returns them all, by their new names."""
    exchange: dict[str, str] = {}
    for unit in dict.fromkeys(element.unit for element in appearing):
        free = [e.name for e in play.state.models.values() if e.unit == unit and not _is_fixed(play, e)]
        coming = {element.name for element in appearing}.intersection(free)
        too_high = [name for name in free[len(coming) :] if name in coming]
        passed_over = [name for name in free[: len(coming)] if name not in coming]
        exchange.update(zip(too_high, passed_over, strict=True))
    if exchange:
        _exchange(play, exchange | {new: old for old, new in exchange.items()})
        pairs = listed(f"{old} with {new}" for old, new in exchange.items())
        play.say(f"Numbers are exchanged, so as not to show how many are hidden: {pairs}.", audience=BUGS)
    names = {exchange.get(element.name, element.name) for element in appearing}
    play.change_all([play.state.models[name] for name in names], numbered=True)
    return [element for element in play.state.models.values() if element.name in names]


def _is_fixed(play: DirtPlay, element: Element) -> bool:
    return element.numbered or element.revealed or is_seen(play.state, element)


def _exchange(play: DirtPlay, partners: dict[str, str]) -> None:
    models = play.state.models
    play.update(models={**models, **{new: models[old].but(name=new) for old, new in partners.items()}})
    loads = [element for element in play.state.models.values() if element.carrier in partners]
    play.change_each({load.name: {"carrier": partners[load.carrier]} for load in loads})
    play.update(active=tuple(partners.get(name, name) for name in play.state.active))


def keep_typed_numbers(play: DirtPlay, who: Party[Element]) -> None:
    """A bug that its owner has called by its number goes on answering to it."""
    if who.by_number:
        play.change_all([element for element in who.models if not _is_fixed(play, element)], numbered=True)


def fix_seen_numbers(play: DirtPlay) -> None:
    state = play.state
    bugs = (element for element in state.on_table() if not element.numbered and play.side(element) == BUGS)
    play.change_all([element for element in bugs if is_seen(state, element)], numbered=True)
