"""Putting harm into effect."""

from collections import Counter
from collections.abc import Collection, Sequence

from referee.common.wording import listed
from referee.engine.parties import names, side_title
from referee.engine.rulings import Mark, Roll, Ruling, mark
from referee.engine.speech import kind_named
from referee.engine.state import Fate
from referee.rules.dirtside.combat.damage import Harm
from referee.rules.dirtside.state import KILLED, DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import announce_first, in_sight, is_shown_when_dead, reveal
from referee.rules.dirtside.units.elements import change_unit, load_of, profile, role
from referee.rules.dirtside.units.rolls import roll_for_each

_MOST_NAMED = 5
_LASTING = ("damaged", "immobilised", "systems_down")
Harms = Sequence[tuple[Element, Harm]]


def take_off_table(play: DirtPlay, element: Element, how: str, credit: str = "") -> None:
    play.change(element, fate=Fate(how=how, turn=play.state.turn, credit=credit), nuke=False, held=False)


def kill(play: DirtPlay, element: Element, by: str) -> None:
    """Nobody scores for killing his own."""
    if is_shown_when_dead(play):
        reveal(play, [element])
    is_own = by == play.side(element)
    take_off_table(play, element, KILLED, "" if is_own else by)
    if element.worth and not is_own:
        announce_first(play, f"The {side_title(play, by)} score {element.worth} for {element.unit}.", [element])


def summary(play: DirtPlay, harms: Harms) -> str:
    """Such as `Destroyed: the northernmost bug of w1 (w1.3). Damaged: Alpha's command suit (a.1).`"""
    dead = {element.name for element, harm in harms if harm.kill}
    groups: dict[str, dict[str, Element]] = {}
    for element, harm in sorted(_one_for_each(harms), key=lambda pair: not pair[1].kill):
        if str(harm) not in ("no effect", "void"):
            groups.setdefault(str(harm), {})[element.name] = element
    sentences = (
        f"{result.capitalize()}: {in_sight(play, some.values())}{_unmasked(play, some.values(), dead)}."
        for result, some in groups.items()
    )
    return " ".join(sentences) or "No effect."


def _one_for_each(harms: Harms) -> Harms:
    """An element that is hit twice is named once: as destroyed, or with all that was done to it."""
    totals: dict[str, tuple[Element, Harm]] = {}
    for element, harm in harms:
        before = totals.get(element.name, (element, Harm()))[1]
        effects = {effect: getattr(before, effect) or getattr(harm, effect) for effect in _LASTING}
        totals[element.name] = (element, before if before.kill else harm if harm.kill else Harm(**effects))
    return list(totals.values())


def _unmasked(play: DirtPlay, elements: Collection[Element], dead: Collection[str]) -> str:
    """What the dead among these bugs turn out to be."""
    unknown = (e for e in map(play.latest, elements) if profile(play, e).looks_like and not e.revealed)
    kinds = Counter(element.profile for element in unknown if element.name in dead)
    found = listed(f"{count} {kind_named(play, kind, count)}" for kind, count in sorted(kinds.items()))
    return f", seen to be {found}" if kinds and is_shown_when_dead(play) else ""


def loss_marks(harms: Harms) -> list[Mark]:
    hurt = [(element, harm) for element, harm in harms if harm not in (Harm(), Harm(firer_down=True))]
    return [
        mark("loss" if harm.kill else "victim", e.at, label=e.name if len(hurt) <= _MOST_NAMED else "")
        for e, harm in hurt
    ]


def apply_harms(play: DirtPlay, harms: Harms, by: str) -> None:
    for element, harm in harms:
        if (element := play.latest(element)).fate:
            continue
        passengers = [load for load in load_of(play, element) if role(play, load) != "brain"]
        if harm.kill:
            kill(play, element, by)
        elif effects := [name for name in _LASTING if getattr(harm, name)]:
            play.change(element, **dict.fromkeys(effects, True))
        if harm.kill or harm.damaged:
            change_unit(play, element.unit, under_fire=True)
            if passengers:
                _roll_for_passengers(play, passengers, harm, by)


def _roll_for_passengers(play: DirtPlay, passengers: list[Element], harm: Harm, by: str) -> None:
    rule = play.book.rules.passengers
    lost_on = rule.knocked_out if harm.kill else rule.damaged
    lost, rolls = passengers, tuple[Roll, ...]()
    if not harm.boom:
        key = f"Passengers {names(passengers)}, lost on {lost_on}+"
        text = f"a die for each passenger, {in_sight(play, passengers)}. {lost_on} or more is lost. Or say who is."
        lost, rolls = roll_for_each(play, passengers, [lost_on] * len(passengers), key, text)
    verdict = (
        f"Lost with the transport: {in_sight(play, lost)}." if lost else f"Unharmed: {in_sight(play, passengers)}."
    )
    for passenger in lost:
        kill(play, passenger, by)
    announce_first(play, Ruling(verdict=verdict, rules=("passengers",), rolls=rolls), tone="loss" if lost else "plain")
