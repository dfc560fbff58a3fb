"""Shock Force, as the engine sees it."""

from referee.common.memo import by_identity
from referee.engine.bot import Bot
from referee.engine.parties import enemy_of
from referee.mechanics.activations import initiative
from referee.mechanics.holes import RulesetWithHoles
from referee.mechanics.losses import instead
from referee.rules.shockforce import scoring, vocabulary
from referee.rules.shockforce.book import MI, ShockBook
from referee.rules.shockforce.bot.hive import Hive
from referee.rules.shockforce.bot.infantry import Infantry
from referee.rules.shockforce.combat import casualties, losses, nukes, orders, reserve_fire, scatter, strikes
from referee.rules.shockforce.display import kit as display_kit
from referee.rules.shockforce.display import looks, status
from referee.rules.shockforce.events import brain, bunker, deck_commands, psychic, relief, ship
from referee.rules.shockforce.morale import confusion
from referee.rules.shockforce.movement import routes
from referee.rules.shockforce.movement.orders import face, move_unit
from referee.rules.shockforce.scenario import ShockScenario
from referee.rules.shockforce.setup import corrections, deployment, limits, places
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.state import ABOARD, BELOW, EVACUATED, FLOWN, Figure, ShockPlay, ShockState
from referee.rules.shockforce.turn import activation, sequence
from referee.rules.shockforce.units import cohesion, squads, unplaced
from referee.rules.shockforce.units.cohesion import unit_leader
from referee.rules.shockforce.units.figures import weapons_of


@by_identity(4)
def _without_secrets(state: ShockState) -> ShockState:
    """The game without the cards to come, the dice or the umpire's clock. Bots ask for it several times a step."""
    events, items = state.events.but(sections=()), state.items.but(sections=())
    return state.but(events=events, items=items, next_card="", streams={}, options={**state.options, "turns": "0"})


class ShockForce(RulesetWithHoles[ShockPlay]):
    book: ShockBook
    scenario: ShockScenario
    book_type = ShockBook
    scenario_type = ShockScenario
    state_type = ShockState
    model_type = Figure
    examples = vocabulary.EXAMPLES
    previews = vocabulary.PREVIEWS
    survivals = (ABOARD, BELOW, EVACUATED, FLOWN)
    badges = status.BADGE_KEY
    commands = (
        sequence.next_step,
        sequence.draw,
        move_unit,
        orders.fire,
        orders.charge,
        reserve_fire.reserve,
        nukes.nuke,
        orders.flame,
        orders.madden,
        strikes.strike,
        activation.hold,
        face,
        bunker.search,
        ship.board,
        ship.takeoff,
        confusion.confused,
        brain.emerge,
        brain.burrow,
        relief.arrive,
        looks.sight,
        looks.odds,
        looks.blast,
        deck_commands.deck,
        deck_commands.card,
        squads.join,
        squads.leave,
        squads.split,
        cohesion.cohesion,
        cohesion.lead,
        initiative,
        losses.losses,
        instead,
        scatter.scatter,
        *corrections.COMMANDS,
        deck_commands.redraw,
        deck_commands.stack,
        *places.COMMANDS,
    )
    extensions = (deck_commands.place_marker, unplaced.add_unplaced)

    prepare = staticmethod(deployment.prepare)
    as_scenario = staticmethod(amended)
    set_up_faults = staticmethod(limits.set_up_faults)
    walker = staticmethod(routes.walker)
    kit = staticmethod(display_kit.kit)
    situation = staticmethod(status.situation)
    owed = staticmethod(status.owed)
    score = staticmethod(scoring.score)
    status = staticmethod(status.unit_status)

    def bot(self, play: ShockPlay, side: str) -> Bot[ShockPlay]:
        return Infantry(play, side) if side == MI else Hive(play, side)

    def played_by(self, state: ShockState, side: str) -> ShockState:
        return _without_secrets(state)

    def has_more_to_do(self, figure: Figure, /) -> bool:
        return not (figure.reserve or (figure.moved and figure.attacks))

    def settle(self, play: ShockPlay, before: ShockState) -> None:
        unplaced.announce_tracking(play, before)
        casualties.reopen_if_the_brain_lives(play)
        brain.follow_the_brain(play, before)
        psychic.follow_captives(play, before)
        squads.detach_from_lost_squads(play, before)
        turn = play.state.turn
        for figure in play.state.on_table():
            if figure.escaped_on not in (None, turn) and play.base(figure).shelter:
                play.change(figure, escaped_on=None)
        if not play.state.result:
            scoring.report_points(play, before)
            squads.announce_changes(play, before)

    def kill(self, play: ShockPlay, model: Figure) -> None:
        casualties.kill(play, model, enemy_of(play, play.side(model)))

    def roles(self, play: ShockPlay, model: Figure) -> set[str]:
        leads = not model.fate and unit_leader(play, model.unit).name == model.name
        return {*weapons_of(play, model), *(["leader"] if leads else [])}
