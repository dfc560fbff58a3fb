"""A result declared at the table, in place of dice."""

from dataclasses import dataclass

from referee.mechanics.declared_results import Outcomes
from referee.rules.shockforce.state import ShockPlay

_OUTCOMES = Outcomes({"kill": "kill(?:s|ed)?", "stop": "stop(?:s|ped)?"})
RESULT_WORDS = _OUTCOMES.pattern


@dataclass(frozen=True, slots=True)
class Declared:
    """How many were killed and stopped, and any of them that were named."""

    kills: int = 0
    stops: int = 0
    killed: tuple[str, ...] = ()
    stopped: tuple[str, ...] = ()


def read_declared(play: ShockPlay, text: str) -> Declared:
    kill, stop = _OUTCOMES.read(play, text).values()
    return Declared(kill.count, stop.count, kill.named, stop.named)


RESULT = _OUTCOMES.slot(read_declared)
