"""Ogre, as the engine sees it."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain

from referee.engine.book import Option
from referee.engine.bot import Bot
from referee.engine.ruleset import Ruleset
from referee.rules.ogre import scoring, vocabulary
from referee.rules.ogre.badlands import covers, nukes
from referee.rules.ogre.book import OgreBook
from referee.rules.ogre.bot.commander import Commander
from referee.rules.ogre.combat import cruise_missiles, fire, strikes
from referee.rules.ogre.combat.results_table import attack_odds
from referee.rules.ogre.display import looks, overlay, paper, status
from referee.rules.ogre.exercise_t import waves
from referee.rules.ogre.jump_trooper import boats, drops
from referee.rules.ogre.movement import carrying, moves
from referee.rules.ogre.scenario import OgreScenario
from referee.rules.ogre.setup import arranging, corrections, deployment, limits, markers
from referee.rules.ogre.setup.variants import offered_options
from referee.rules.ogre.state import ESCAPED, OgrePlay, OgreState, Piece
from referee.rules.ogre.turn import corrections as turn_corrections
from referee.rules.ogre.turn import sequence, victory


class Ogre(Ruleset[OgrePlay]):
    book: OgreBook
    scenario: OgreScenario
    book_type = OgreBook
    scenario_type = OgreScenario
    state_type = OgreState
    model_type = Piece
    previews = vocabulary.PREVIEWS
    survivals = (ESCAPED,)
    badges = status.BADGE_KEY
    signs = status.SIGN_KEY
    commands = (
        sequence.next_step,
        *moves.COMMANDS,
        fire.fire,
        cruise_missiles.launch,
        strikes.strike,
        drops.drop,
        carrying.load,
        carrying.unload,
        boats.land,
        boats.lift,
        waves.surrender,
        waves.join,
        nukes.detonate,
        nukes.bury,
        victory.end,
        *looks.COMMANDS,
        limits.forces_,
        *corrections.COMMANDS,
        *markers.COMMANDS,
        *turn_corrections.COMMANDS,
        arranging.arrange,
    )

    as_scenario = staticmethod(deployment.as_scenario)
    prepare = staticmethod(deployment.prepare)
    situation = staticmethod(status.situation)
    owed = staticmethod(status.owed)
    score = staticmethod(scoring.score)
    status = staticmethod(status.unit_status)
    quick_odds = staticmethod(attack_odds)
    hide_secrets = staticmethod(covers.known_to)
    sides = staticmethod(deployment.seated_sides)
    set_up_faults = staticmethod(limits.set_up_faults)
    settle = staticmethod(sequence.settle)
    kill = staticmethod(corrections.kill)
    sees = staticmethod(overlay.sees)
    reaches = staticmethod(overlay.reaches)
    kit = staticmethod(paper.kit)

    def bot(self, play: OgrePlay, side: str) -> Bot[OgrePlay]:
        return Commander(play, side)

    def __init__(self, book: OgreBook, scenario: OgreScenario, seed: int) -> None:
        super().__init__(book, scenario, seed)
        self.keeper = covers.secret_keeper(scenario)

    @cached_property
    def examples(self) -> Mapping[str, tuple[str, ...]]:  # type: ignore[override]
        """Each scenario has its own sides and units. In Exercise T, those are the first player's first wave."""
        placed = (unit.name for army in self.scenario.sides.values() for unit in army.units if unit.at)
        waiting = (unit.name for army in self.scenario.sides.values() for unit in army.units)
        return vocabulary.shared_examples(next(iter(self.scenario.sides), "red"), next(chain(placed, waiting), "h1"))

    @cached_property
    def options(self) -> Mapping[str, Option]:
        return offered_options(self.book, self.scenario)

    def roles(self, play: OgrePlay, model: Piece) -> set[str]:
        return set(self.book.profiles[model.profile].parts)

    def winner(self, play: OgrePlay, totals: Mapping[str, int]) -> str:
        return play.state.winner
