"""Bug holes and landing points."""

from typing import TypeVar

from referee.engine.ruleset import Ruleset
from referee.engine.scenario import Scenario
from referee.engine.state import Hole as Hole
from referee.engine.state import Landmark as Landmark
from referee.engine.state import M, State

P = TypeVar("P")


class StateWithHoles(State[M]):
    """The state of a game that has holes and landing points."""


class ScenarioWithHoles(Scenario):
    """A scenario that can lay them out."""


class RulesetWithHoles(Ruleset[P]):
    """A game that has them."""
