"""The scenario as it is being played, with the variants that are switched on."""

from functools import lru_cache, reduce
from typing import cast

from referee.common.fields import FROM_A_FILE
from referee.common.tables import merged
from referee.engine.ruleset import AnyRuleset
from referee.rules.ogre.scenario import Army, OgreScenario
from referee.rules.ogre.state import OgrePlay

_NO_ORDERS = Army()


def is_on(play: OgrePlay, option: str) -> bool:
    return play.state.options.get(option) == "on"


def count_of(play: OgrePlay, option: str, otherwise: int) -> int:
    value = play.state.options.get(option, "")
    return int(value) if value.isdigit() else otherwise


def variants_on(play: OgrePlay) -> tuple[str, ...]:
    return tuple(name for name in play.scenario.variants if is_on(play, name))


def varied(scenario: OgreScenario, variants: tuple[str, ...]) -> OgreScenario:
    plain = scenario.model_dump(mode="json", by_alias=True)
    data = reduce(merged, (scenario.variants[name] for name in variants), plain)
    return OgreScenario.model_validate(data, context=FROM_A_FILE)


@lru_cache(maxsize=16)
def _terms(ruleset: AnyRuleset, variants: tuple[str, ...]) -> OgreScenario:
    return varied(cast(OgreScenario, ruleset.scenario), variants)


def terms(play: OgrePlay) -> OgreScenario:
    variants = variants_on(play)
    return _terms(play.ruleset, variants) if variants else play.scenario


def army(play: OgrePlay, side: str) -> Army:
    return terms(play).sides.get(side, _NO_ORDERS)


def last_turn(play: OgrePlay) -> int:
    return count_of(play, "turns", terms(play).turns)
