"""Putting harm into effect."""

from collections.abc import Collection, Sequence

from referee.chance.dice import D6
from referee.common.wording import listed
from referee.engine.parties import names, numbered
from referee.engine.questions import rolls_question
from referee.engine.rulings import Mark, Ruling, mark, rolled
from referee.engine.state import Fate
from referee.rules.dirtside.combat.damage import Harm
from referee.rules.dirtside.state import KILLED, DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import announce, reveal
from referee.rules.dirtside.units.elements import change_unit, load_of, profile, role

_MOST_NAMED = 5
Harms = Sequence[tuple[Element, Harm]]


def take_off_table(play: DirtPlay, element: Element, how: str, credit: str = "") -> None:
    play.change(element, fate=Fate(how=how, turn=play.state.turn, credit=credit), nuke=False, held=False)


def kill(play: DirtPlay, element: Element, by: str) -> None:
    """Nobody scores for killing his own. A dead bug's type is shown."""
    reveal(play, [element])
    take_off_table(play, element, KILLED, by if by != play.side(element) else "")


def summary(play: DirtPlay, harms: Harms) -> str:
    """Such as `w1.3 (worker) destroyed; w1.5 damaged`."""
    dead = {element.name for element, harm in harms if harm.kill}
    groups: dict[str, dict[str, Element]] = {}
    for element, harm in sorted(harms, key=lambda pair: not pair[1].kill):
        if harm.kill or (element.name not in dead and str(harm) not in ("no effect", "void")):
            groups.setdefault(str(harm), {})[element.name] = element

    def named(some: Collection[Element]) -> str:
        if len(some) > _MOST_NAMED:
            return numbered(some)
        return listed(
            f"{e.name} ({e.profile})" if e.name in dead and profile(play, e).looks_like else e.name for e in some
        )

    return "; ".join(f"{named(some.values())} {result}" for result, some in groups.items()) or "no effect"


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
        elif effects := [name for name in ("damaged", "immobilised", "systems_down") if getattr(harm, name)]:
            play.change(element, **dict.fromkeys(effects, True))
        if harm.kill or harm.damaged:
            change_unit(play, element.unit, under_fire=True)
            if passengers:
                _roll_for_passengers(play, passengers, harm, by)


def _roll_for_passengers(play: DirtPlay, passengers: list[Element], harm: Harm, by: str) -> None:
    rule = play.book.rules.passengers
    lost_on = rule.knocked_out if harm.kill else rule.damaged
    what = f"Passengers {names(passengers)}, lost on {lost_on}+"
    throws = [] if harm.boom else play.ask(rolls_question(play.streams, what, [D6] * len(passengers)))
    lost = (
        passengers if harm.boom else [p for p, throw in zip(passengers, throws, strict=True) if throw.total >= lost_on]
    )
    for passenger in lost:
        kill(play, passenger, by)
    ruling = Ruling(
        verdict=f"Lost with the transport: {names(lost)}." if lost else f"Unharmed: {names(passengers)}.",
        rules=("passengers",),
        rolls=tuple(rolled(passenger.name, D6, throw) for passenger, throw in zip(passengers, throws, strict=False)),
    )
    announce(play, ruling, tone="loss" if lost else "plain")
