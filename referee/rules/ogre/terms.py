"""The scenario as it is being played, with the variants that are switched on."""

from functools import lru_cache, reduce
from typing import Any

from referee.common.fields import FROM_A_FILE
from referee.common.tables import merged
from referee.engine.ruleset import Ruleset
from referee.rules.ogre.scenario import Army, OgreScenario
from referee.rules.ogre.state import Battle

_NO_ORDERS = Army()


def is_on(battle: Battle, option: str) -> bool:
    return battle.state.options.get(option) == "on"


def count_of(battle: Battle, option: str, otherwise: int) -> int:
    value = battle.state.options.get(option, "")
    return int(value) if value.isdigit() else otherwise


def variants_on(battle: Battle) -> tuple[str, ...]:
    return tuple(name for name in battle.scenario.variants if is_on(battle, name))


def varied(scenario: OgreScenario, variants: tuple[str, ...]) -> OgreScenario:
    plain = scenario.model_dump(mode="json", by_alias=True)
    data = reduce(merged, (scenario.variants[name] for name in variants), plain)
    return OgreScenario.model_validate(data, context=FROM_A_FILE)


@lru_cache(maxsize=16)
def _terms(ruleset: Ruleset[Any, Any, OgreScenario], variants: tuple[str, ...]) -> OgreScenario:
    return varied(ruleset.scenario, variants)


def terms(battle: Battle) -> OgreScenario:
    variants = variants_on(battle)
    return _terms(battle.ruleset, variants) if variants else battle.scenario


def army(battle: Battle, side: str) -> Army:
    return terms(battle).sides.get(side, _NO_ORDERS)


def last_turn(battle: Battle) -> int:
    return count_of(battle, "turns", terms(battle).turns)
