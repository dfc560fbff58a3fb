"""A result declared at the table, in place of dice and chits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar, cast

from referee.common.errors import Refusal
from referee.engine.questions import Question
from referee.engine.rulings import Modifier
from referee.mechanics.declared_results import Declared
from referee.mechanics.losses import rank_and_file_first, share_out, warn_of_excess
from referee.rules.dirtside.combat.damage import Harm
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.units.elements import is_bug, profile
from referee.rules.dirtside.vocabulary import FAILED, OUTCOMES

T = TypeVar("T")

_HARMS = {
    "kill": Harm(kill=True),
    "damage": Harm(damaged=True),
    "stop": Harm(immobilised=True),
    "jam": Harm(systems_down=True),
    "lose": Harm(kill=True),
}


@dataclass
class HitResult:
    harms: list[tuple[Element, Harm]] = field(default_factory=list)
    working: list[Modifier] = field(default_factory=list)
    backfired: list[Element] = field(default_factory=list)
    """Firers whose systems have gone down."""
    failed: tuple[str, ...] | None = None
    """The units that failed the confidence tests which follow, if the result gave those too."""
    is_declared: bool = False
    broken_off: bool = False
    """The players ended a close assault in place of this round."""


def sample_result(play: DirtPlay, targets: Sequence[Element], own: Sequence[Element] = ()) -> str:
    """One that would be accepted, to show in a question."""
    parts = {
        "kill 1": bool(targets),
        "damage 1": not own and any(not profile(play, target).infantry for target in targets[1:]),
        "lose 1": bool(own),
    }
    return " ".join(part for part, possible in parts.items() if possible)


def or_result(
    play: DirtPlay,
    question: Question[T],
    invitation: str,
    example: str,
    read_result: Callable[[DirtPlay, str], Declared | None] = OUTCOMES.read_answer,
) -> Question[T | Declared]:
    """The first roll of an event, which also takes the outcome of the whole event."""
    return replace(
        cast(Question[T | Declared], question),
        text=f"{question.text}\n{invitation}",
        examples=[*question.examples, example],
        read=lambda answer: read_result(play, answer) or question.read(answer),
        words=[*question.words, *OUTCOMES.words],
    )


def declared_result(
    play: DirtPlay, declared: Declared, targets: Sequence[Element], own: Sequence[Element] = (), *, attacks: int = 0
) -> HitResult:
    """Falls on those described, or else on the first. `lose` counts the attacker's own dead in a close assault."""
    tallies = {outcome: declared[outcome] for outcome in _HARMS}
    if tallies["lose"].count and not own:
        raise Refusal("Nobody fights back here, so there is nothing to lose. Leave that out.")
    vehicles = [element for element in targets if not profile(play, element).infantry]
    on_foot = {element.name for element in targets} - {element.name for element in vehicles}
    if any(on_foot.intersection(tally.named) for outcome, tally in tallies.items() if not _HARMS[outcome].kill):
        raise Refusal("Infantry are removed or unharmed. Say kill or miss.")
    among = {outcome: _in_turn(play, targets if harm.kill else vehicles) for outcome, harm in _HARMS.items()}
    chosen = share_out(play, tallies, among | {"lose": _in_turn(play, own)})
    harms = [(element, _HARMS[outcome]) for outcome, elements in chosen.items() for element in elements]
    if attacks:
        warn_of_excess(play, len(harms), attacks)
    return HitResult(harms, failed=failed_in(declared), is_declared=True)


def failed_in(declared: Declared | None) -> tuple[str, ...] | None:
    return declared[FAILED].named if declared and FAILED in declared else None


def _in_turn(play: DirtPlay, elements: Sequence[Element]) -> list[Element]:
    """Each unit keeps its places in the order, and fills them from its rank and file. Bugs are all rank and file."""
    ranked = sorted(elements, key=rank_and_file_first(play))
    units = {unit: iter([e for e in ranked if e.unit == unit]) for unit in {element.unit for element in elements}}
    return [element if is_bug(play, element) else next(units[element.unit]) for element in elements]
