"""The rules that a scenario needs on its printed reference."""

from referee.engine.kit import Kit
from referee.rules.ogre.setup.variants import is_on, played_scenario
from referee.rules.ogre.state import OgrePlay

_EVERY_GAME = ("turn", "movement", "stacking", "fire", "results", "disabling", "infantry")
_OGRES = ("ogres", "tread-attacks", "anti-personnel")


def kit(play: OgrePlay) -> Kit:
    scenario, gev = played_scenario(play), is_on(play, "gev")
    armies, emergence = scenario.sides.values(), scenario.emergence
    kinds = [play.book.profiles[piece.profile] for piece in play.state.models.values()]
    drops = any(army.drops for army in armies)
    armoured = not (emergence or drops) or any(kind.kind == "ogre" for kind in kinds)
    needs = (
        (_EVERY_GAME, True),
        (("swarms",), emergence or any(kind.frail for kind in kinds)),
        (("emergence",), emergence),
        (("drops", "close-combat"), drops),
        (("boats",), any(kind.kind == "boat" for kind in kinds)),
        (("improved-tactics",), emergence and emergence.free_attack),
        (_OGRES, armoured),
        (("hazards", "spillover", "overruns", "cruise-missiles") if gev else ("ramming",), armoured),
        (("solitaire-moves", "solitaire-fire"), any(army.automatic for army in armies)),
        (("waves", "entry", "radio", "surrender", "points"), scenario.exercise),
        (("cliffs", "falls", "plunging-fire"), play.board.heights),
        (("nukes",), play.state.nukes),
    )
    return Kit([topic for topics, needed in needs if needed for topic in topics], play.book.weapons)
