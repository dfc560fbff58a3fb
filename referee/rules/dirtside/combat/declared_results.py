"""A result declared at the table, in place of dice and chits."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.mechanics.declared_results import Declared
from referee.rules.dirtside.combat.damage import Harm
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.units.elements import profile

_HARMS = {
    "kill": Harm(kill=True),
    "damage": Harm(damaged=True),
    "stop": Harm(immobilised=True),
    "jam": Harm(systems_down=True),
    "lose": Harm(kill=True),
}


def sample_result(play: DirtPlay, targets: Sequence[Element], own: Sequence[Element] = ()) -> str:
    """One that would be accepted, to show in a question."""
    parts = {
        "kill 1": bool(targets),
        "damage 1": not own and any(not profile(play, target).infantry for target in targets[1:]),
        "lose 1": bool(own),
    }
    return " ".join(part for part, possible in parts.items() if possible)


def declared_harms(
    play: DirtPlay, declared: Declared, targets: Sequence[Element], own: Sequence[Element] = ()
) -> list[tuple[Element, Harm]]:
    """Falls on those named, or else on the first. `lose` counts the attacker's own dead in a close assault."""
    if declared["lose"].count and not own:
        raise Refusal("Nobody fights back here, so there is nothing to lose. Leave that out.")
    taken = {name for tally in declared.values() for name in tally.named}
    harms = []
    for outcome, tally in declared.items():
        among = {element.name: element for element in (own if outcome == "lose" else targets)}
        if strangers := [name for name in tally.named if name not in among]:
            raise Refusal(f"{strangers[0]} is not among those attacked. Name another, or give a number.")
        able = [e for e in among.values() if _HARMS[outcome].kill or not profile(play, e).infantry]
        if any(among[name] not in able for name in tally.named):
            raise Refusal("Infantry are removed or unharmed. Say kill or miss.")
        chosen = list(tally.named) or [element.name for element in able if element.name not in taken][: tally.count]
        if len(chosen) < tally.count:
            raise Refusal(f"Only {counted(len(chosen), 'element')} can take the result {outcome}. Give a lower number.")
        taken.update(chosen)
        harms += [(among[name], _HARMS[outcome]) for name in chosen]
    return harms
