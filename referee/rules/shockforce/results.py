"""A result declared at the table, in place of dice."""

from dataclasses import dataclass

from referee.engine.results import Outcomes
from referee.rules.shockforce.state import Battle

_OUTCOMES = Outcomes({"kill": "kill(?:s|ed)?", "stop": "stop(?:s|ped)?"})
RESULT_WORDS = _OUTCOMES.pattern


@dataclass(frozen=True, slots=True)
class Declared:
    """How many were killed and stopped, and any of them that were named."""

    kills: int = 0
    stops: int = 0
    killed: tuple[str, ...] = ()
    stopped: tuple[str, ...] = ()


def read_declared(battle: Battle, text: str) -> Declared:
    kill, stop = _OUTCOMES.read(battle, text).values()
    return Declared(kill.count, stop.count, kill.named, stop.named)


RESULT = _OUTCOMES.slot(read_declared)
