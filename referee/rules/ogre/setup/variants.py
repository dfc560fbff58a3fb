"""The scenario as it is being played, with the variants that are switched on and whatever the umpire has arranged."""

from functools import reduce

from referee.common.fields import FROM_A_FILE
from referee.common.memo import by_identity
from referee.common.tables import Table, merged
from referee.engine.book import Option
from referee.mechanics.turns import turn_limit
from referee.rules.ogre.book import OgreBook
from referee.rules.ogre.scenario import Army, OgreScenario
from referee.rules.ogre.state import Arrangement, OgrePlay

_PLAIN_ARMY = Army()


def is_on(play: OgrePlay, option: str) -> bool:
    return play.state.options.get(option) == "on"


def count_of(play: OgrePlay, option: str, otherwise: int) -> int:
    value = play.state.options.get(option, "")
    return int(value) if value.isdigit() else otherwise


def offered_options(book: OgreBook, scenario: OgreScenario) -> dict[str, Option]:
    offered = {*scenario.variants, *scenario.offers, "turns"}
    return {name: option for name, option in book.options.items() if name in offered}


def variants_on(play: OgrePlay) -> tuple[str, ...]:
    return tuple(name for name in play.scenario.variants if is_on(play, name))


@by_identity(16)
def varied(scenario: OgreScenario, variants: tuple[str, ...], arranged: tuple[Arrangement, ...] = ()) -> OgreScenario:
    plain = scenario.model_dump(mode="json", by_alias=True)
    changes = [
        *(scenario.variants[name] for name in variants),
        *(_nested(*each.path, to=each.value) for each in arranged),
    ]
    return OgreScenario.model_validate(reduce(merged, changes, plain), context=FROM_A_FILE)


def _nested(key: str, *inner: str, to: object) -> Table:
    return {key: _nested(*inner, to=to) if inner else to}


def played_scenario(play: OgrePlay) -> OgreScenario:
    variants, arranged = variants_on(play), play.state.arranged
    return varied(play.scenario, variants, arranged) if variants or arranged else play.scenario


def army_of(play: OgrePlay, side: str) -> Army:
    return played_scenario(play).sides.get(side, _PLAIN_ARMY)


def last_turn(play: OgrePlay) -> int:
    """0 if there is no limit."""
    return turn_limit(play, played_scenario(play).turns) or 0
