"""Ogre, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from referee.common.faults import Faults
from referee.engine.audience import UMPIRE
from referee.engine.book import Option, Side
from referee.engine.bot import Bot
from referee.engine.kit import Kit
from referee.engine.ruleset import Ruleset
from referee.geometry.points import Point
from referee.rules.ogre import scoring, vocabulary
from referee.rules.ogre.badlands import knowledge, nukes
from referee.rules.ogre.book import OgreBook
from referee.rules.ogre.bot import Commander
from referee.rules.ogre.combat import cruise_missiles, orders
from referee.rules.ogre.combat.damage import destroy
from referee.rules.ogre.combat.results_table import attack_odds
from referee.rules.ogre.display import looks, status
from referee.rules.ogre.exercise_t import waves
from referee.rules.ogre.jump_trooper import drops
from referee.rules.ogre.movement import carrying
from referee.rules.ogre.movement import orders as movement_orders
from referee.rules.ogre.movement.costs import Going
from referee.rules.ogre.movement.entries import gates, require_landmarks
from referee.rules.ogre.scenario import OgreScenario
from referee.rules.ogre.setup import corrections, deployment, limits
from referee.rules.ogre.setup.variants import is_on, terms
from referee.rules.ogre.state import ESCAPED, OgrePlay, OgreState, Piece
from referee.rules.ogre.turn import phases, sequence, victory
from referee.rules.ogre.units.pieces import apart, has_room, unfired, weapon_of, weapons

_EVERY_GAME = ("turn", "movement", "stacking", "fire", "results", "disabling", "infantry")
_OGRES = ("ogres", "tread-attacks", "anti-personnel")


class Ogre(Ruleset[OgrePlay]):
    book: OgreBook
    scenario: OgreScenario
    book_type = OgreBook
    scenario_type = OgreScenario
    state_type = OgreState
    model_type = Piece
    examples = vocabulary.EXAMPLES
    previews = vocabulary.PREVIEWS
    survivals = (ESCAPED,)
    badges = status.BADGE_KEY
    signs = status.SIGN_KEY
    commands = (
        sequence.next_step,
        *movement_orders.COMMANDS,
        orders.fire,
        cruise_missiles.launch,
        drops.drop,
        *map(knowledge.discreet, carrying.COMMANDS),
        *waves.COMMANDS,
        *nukes.COMMANDS,
        victory.end,
        *looks.COMMANDS,
        limits.forces_,
        *map(knowledge.discreet, corrections.COMMANDS),
    )

    as_scenario = staticmethod(deployment.as_scenario)
    prepare = staticmethod(deployment.prepare)
    situation = staticmethod(status.situation)
    owed = staticmethod(status.owed)
    score = staticmethod(scoring.score)
    status = staticmethod(status.unit_status)
    quick_odds = staticmethod(attack_odds)
    hide_secrets = staticmethod(knowledge.known_to)

    def bot(self, play: OgrePlay, side: str) -> Bot[OgrePlay]:
        return Commander(play, side)

    def __init__(self, book: OgreBook, scenario: OgreScenario, seed: int) -> None:
        super().__init__(book, scenario, seed)
        self.keeper = next((side for side, army in scenario.sides.items() if army.covered or army.nukes), UMPIRE)

    def sides(self, state: OgreState) -> Mapping[str, Side]:
        players = {name: state.players[name] for name in state.seats}
        return {name: Side.model_construct(title=each.title, colours=(each.colour,)) for name, each in players.items()}

    @cached_property
    def options(self) -> Mapping[str, Option]:
        offered = {*self.scenario.variants, *self.scenario.offers, "turns"}
        return {name: option for name, option in self.book.options.items() if name in offered}

    def sees(self, play: OgrePlay, model: Piece, spots: Sequence[Point]) -> list[bool]:
        armed = unfired(play, model) or weapons(play, model)
        reach = max((weapon_of(play, model, name).range for name in armed if model.hex), default=-1)
        return [reach >= 0 and apart(play, model.hex, play.board.grid.hex_at(spot)) <= reach for spot in spots]

    def reaches(self, play: OgrePlay, model: Piece, spots: Sequence[Point]) -> list[bool]:
        """Once its side has begun to fire, that is its second move."""
        if play.side(model) == play.state.up and play.state.phase != "move" and not model.second:
            model = model.but(second=True, spent=0, off_road=False)
        going = Going(play, model)
        legs = {} if phases.hindrance(play, model) else going.reach(gates(play, model))
        ends = {hex for hex in legs if hex not in going.foes and has_room(play, hex, [model])}
        return [play.board.grid.hex_at(spot) in ends for spot in spots]

    def kit(self, play: OgrePlay) -> Kit:
        scenario, gev = terms(play), is_on(play, "gev")
        armies, plan = scenario.sides.values(), scenario.emergence
        kinds = [self.book.profiles[piece.profile] for piece in play.state.models.values()]
        drops = any(army.drops for army in armies)
        armoured = not (plan or drops) or any(kind.kind == "ogre" for kind in kinds)
        needs = (
            (_EVERY_GAME, True),
            (("swarms",), plan or any(kind.frail for kind in kinds)),
            (("emergence",), plan),
            (("drops", "close-combat"), drops),
            (("boats",), any(kind.kind == "boat" for kind in kinds)),
            (("improved-tactics",), plan and plan.free_attack),
            (_OGRES, armoured),
            (("hazards", "spillover", "overruns", "cruise-missiles") if gev else ("ramming",), armoured),
            (("solitaire-moves", "solitaire-fire"), any(army.automatic for army in armies)),
            (("waves", "entry", "radio", "surrender", "points"), scenario.exercise),
            (("cliffs", "falls", "plunging-fire"), play.board.heights),
            (("nukes",), play.state.nukes),
        )
        return Kit([topic for topics, needed in needs if needed for topic in topics], self.book.weapons, templates=())

    def set_up_faults(self, play: OgrePlay) -> Faults:
        return limits.set_up_faults(play) if play.state.hex_map else Faults()

    def settle(self, play: OgrePlay, before: OgreState) -> None:
        if play.state.options is not before.options:
            deployment.follow_options(play, before)
        if play.state.hex_map is not before.hex_map:
            require_landmarks(play)
        if play.state.models.keys() != before.models.keys():
            corrections.follow_names(play, before)
        victory.check_for_the_end(play)

    def kill(self, play: OgrePlay, model: Piece) -> None:
        destroy(play, [model], corrections.enemy_of(play, model))

    def roles(self, play: OgrePlay, model: Piece) -> set[str]:
        return set(self.book.profiles[model.profile].parts)

    def winner(self, play: OgrePlay, totals: Mapping[str, int]) -> str:
        return play.state.winner
