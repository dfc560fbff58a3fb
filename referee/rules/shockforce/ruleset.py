"""Shock Force, as the engine sees it."""

from collections.abc import Sequence

from referee.common.faults import Faults
from referee.engine.activations import initiative
from referee.engine.parties import enemy_of
from referee.engine.ruleset import Kit, Ruleset, Situation, UnitStatus
from referee.engine.views import Owed, ScoreLine
from referee.rules.shockforce import (
    aids,
    bunker,
    casualties,
    confusion,
    drift,
    orders,
    previews,
    psychic,
    relief,
    scoring,
    setup,
    ship,
    squads,
    status,
    turns,
    vips,
    words,
)
from referee.rules.shockforce.book import ShockBook
from referee.rules.shockforce.figures import weapons_of
from referee.rules.shockforce.leaders import leader_of
from referee.rules.shockforce.scenario import ShockScenario
from referee.rules.shockforce.state import ABOARD, EVACUATED, FLOWN, Battle, Figure, ShockState
from referee.table.geometry import Point
from referee.table.paths import Walker


class ShockForce(Ruleset[ShockState, ShockBook, ShockScenario]):
    book_type = ShockBook
    scenario_type = ShockScenario
    state_type = ShockState
    model_type = Figure
    examples = words.EXAMPLES
    foresight = aids.FORESIGHT
    survivals = (ABOARD, EVACUATED, FLOWN)
    badges = status.BADGE_KEY
    commands = (
        turns.next_step,
        *orders.COMMANDS,
        bunker.search,
        ship.board,
        ship.takeoff,
        confusion.confused,
        vips.emerge,
        relief.arrive,
        *previews.COMMANDS,
        *squads.COMMANDS,
        initiative,
        drift.scatter,
    )

    def played_by(self, state: ShockState, side: str) -> ShockState:
        events, items = state.events.but(sections=()), state.items.but(sections=())
        return state.but(events=events, items=items, streams={}, options={**state.options, "turns": "0"})

    def prepare(self, play: Battle, faults: Faults) -> None:
        setup.prepare(play, faults)

    def set_up_faults(self, play: Battle) -> Faults:
        return setup.set_up_faults(play)

    def settle(self, play: Battle, before: ShockState) -> None:
        casualties.reopen_if_the_brain_lives(play)
        psychic.follow_captives(play, before)
        squads.release_guests(play, before)
        turn = play.state.turn
        for figure in play.state.on_table():
            if figure.escaped_on not in (None, turn) and play.base(figure).shelter:
                play.change(figure, escaped_on=None)
        if not play.state.result:
            squads.flag_changes(play, before)

    def kill(self, play: Battle, model: Figure) -> None:
        casualties.kill(play, model, enemy_of(play, play.side(model)))

    def roles(self, play: Battle, model: Figure) -> set[str]:
        leads = not model.fate and leader_of(play, play.state.on_table(model.unit)).name == model.name
        return {*weapons_of(play, model), *(["leader"] if leads else [])}

    def status(self, play: Battle, models: Sequence[Figure]) -> UnitStatus:
        return status.unit_status(play, models)

    def sees(self, play: Battle, model: Figure, spots: Sequence[Point]) -> list[bool]:
        return aids.sees(play, model, spots)

    def walker(self, play: Battle, model: Figure) -> Walker | None:
        return aids.walker(play, model)

    def kit(self, play: Battle) -> Kit:
        return aids.kit(play)

    def circumstances(self, play: Battle) -> object:
        return status.circumstances(play)

    def situation(self, play: Battle) -> Situation:
        return status.situation(play)

    def owed(self, play: Battle) -> list[Owed]:
        return status.owed(play)

    def score(self, play: Battle) -> list[ScoreLine]:
        return scoring.score(play)
