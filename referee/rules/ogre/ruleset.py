"""Ogre, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from referee.common.faults import Faults
from referee.engine.audience import UMPIRE
from referee.engine.book import Option, Side
from referee.engine.ruleset import Kit, Ruleset, Situation, UnitStatus
from referee.engine.views import Owed, ScoreLine
from referee.rules.ogre import (
    carrying,
    corrections,
    cruise,
    deployment,
    drops,
    knowledge,
    limits,
    manoeuvres,
    nukes,
    orders,
    phases,
    previews,
    scoring,
    status,
    turns,
    victory,
    waves,
    words,
)
from referee.rules.ogre.book import OgreBook
from referee.rules.ogre.damage import destroy
from referee.rules.ogre.entries import gates, require_landmarks
from referee.rules.ogre.going import Going
from referee.rules.ogre.pieces import apart, has_room, unfired, weapon_of, weapons
from referee.rules.ogre.scenario import OgreScenario
from referee.rules.ogre.state import ESCAPED, Battle, OgreState, Piece
from referee.rules.ogre.terms import is_on, terms
from referee.table.geometry import Point

_EVERY_GAME = ("turn", "movement", "stacking", "fire", "results", "disabling", "infantry")
_OGRES = ("ogres", "tread-attacks", "anti-personnel")


class Ogre(Ruleset[OgreState, OgreBook, OgreScenario]):
    book_type = OgreBook
    scenario_type = OgreScenario
    state_type = OgreState
    model_type = Piece
    examples = words.EXAMPLES
    foresight = words.FORESIGHT
    survivals = (ESCAPED,)
    badges = status.BADGE_KEY
    signs = status.SIGN_KEY
    commands = (
        turns.next_step,
        *manoeuvres.COMMANDS,
        orders.fire,
        cruise.launch,
        drops.drop,
        *map(knowledge.discreet, carrying.COMMANDS),
        *waves.COMMANDS,
        *nukes.COMMANDS,
        victory.end,
        *previews.COMMANDS,
        limits.forces_,
        *map(knowledge.discreet, corrections.COMMANDS),
    )

    def __init__(self, book: OgreBook, scenario: OgreScenario, seed: int) -> None:
        super().__init__(book, scenario, seed)
        self.keeper = next((side for side, army in scenario.sides.items() if army.covered or army.nukes), UMPIRE)
        self._known: dict[str, tuple[OgreState, OgreState]] = {}

    def sides(self, state: OgreState) -> Mapping[str, Side]:
        players = {name: state.players[name] for name in state.seats}
        return {name: Side.model_construct(title=each.title, colours=(each.colour,)) for name, each in players.items()}

    @cached_property
    def options(self) -> Mapping[str, Option]:
        offered = {*self.scenario.variants, *self.scenario.offers, "turns"}
        return {name: option for name, option in self.book.options.items() if name in offered}

    def known_to(self, state: OgreState, viewer: str) -> OgreState:
        if viewer == UMPIRE:
            return state
        if viewer not in self._known or self._known[viewer][0] is not state:
            self._known[viewer] = (state, knowledge.known_to(state, viewer) if knowledge.has_secrets(state) else state)
        return self._known[viewer][1]

    def sees(self, play: Battle, model: Piece, spots: Sequence[Point]) -> list[bool]:
        armed = unfired(play, model) or weapons(play, model)
        reach = max((weapon_of(play, model, name).range for name in armed if model.hex), default=-1)
        return [reach >= 0 and apart(play, model.hex, play.board.grid.hex_at(spot)) <= reach for spot in spots]

    def reaches(self, play: Battle, model: Piece, spots: Sequence[Point]) -> list[bool]:
        """Once its side has begun to fire, that is its second move."""
        if play.side(model) == play.state.up and play.state.phase != "move" and not model.second:
            model = model.but(second=True, spent=0, off_road=False)
        going = Going(play, model)
        legs = {} if phases.hindrance(play, model) else going.reach(gates(play, model))
        ends = {hex for hex in legs if hex not in going.foes and has_room(play, hex, [model])}
        return [play.board.grid.hex_at(spot) in ends for spot in spots]

    def kit(self, play: Battle) -> Kit:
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

    def as_scenario(self, play: Battle, scenario: OgreScenario) -> OgreScenario:
        return deployment.as_scenario(play, scenario)

    def prepare(self, play: Battle, faults: Faults) -> None:
        deployment.prepare(play, faults)

    def set_up_faults(self, play: Battle) -> Faults:
        return limits.set_up_faults(play) if play.state.hex_map else Faults()

    def settle(self, play: Battle, before: OgreState) -> None:
        if play.state.options is not before.options:
            deployment.follow_options(play, before)
        if play.state.hex_map is not before.hex_map:
            require_landmarks(play)
        if play.state.models.keys() != before.models.keys():
            corrections.follow_names(play, before)
        victory.check_for_the_end(play)

    def kill(self, play: Battle, model: Piece) -> None:
        destroy(play, [model], corrections.enemy_of(play, model))

    def roles(self, play: Battle, model: Piece) -> set[str]:
        return set(self.book.profiles[model.profile].parts)

    def status(self, play: Battle, models: Sequence[Piece]) -> UnitStatus:
        return status.unit_status(play, models)

    def circumstances(self, play: Battle) -> object:
        # Whether a unit has a shot depends on where everyone else is.
        return object()

    def situation(self, play: Battle) -> Situation:
        return status.situation(play)

    def owed(self, play: Battle) -> list[Owed]:
        return status.owed(play)

    def score(self, play: Battle) -> list[ScoreLine]:
        return scoring.score(play)

    def winner(self, play: Battle, totals: Mapping[str, int]) -> str:
        return play.state.winner
