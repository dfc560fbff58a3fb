"""A result declared at the table, in place of dice and chits."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.mechanics.declared_results import Declared
from referee.mechanics.losses import rank_and_file_first, share_out
from referee.rules.dirtside.combat.damage import Harm
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.units.elements import is_bug, profile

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
    vehicles = [element for element in targets if not profile(play, element).infantry]
    on_foot = {element.name for element in targets} - {element.name for element in vehicles}
    if any(on_foot.intersection(tally.named) for outcome, tally in declared.items() if not _HARMS[outcome].kill):
        raise Refusal("Infantry are removed or unharmed. Say kill or miss.")
    rank = rank_and_file_first(play)

    def in_turn(elements: Sequence[Element]) -> list[Element]:
        """Each unit keeps its places in the order. Bugs keep theirs, as they are all rank and file."""
        ranked = sorted(elements, key=rank)
        units = {element.unit: iter([e for e in ranked if e.unit == element.unit]) for element in elements}
        return [element if is_bug(play, element) else next(units[element.unit]) for element in elements]

    among = {outcome: in_turn(targets if harm.kill else vehicles) for outcome, harm in _HARMS.items()}
    chosen = share_out(play, declared, among | {"lose": in_turn(own)})
    return [(element, _HARMS[outcome]) for outcome, elements in chosen.items() for element in elements]
