"""The psychic: his arrival by ship, and what becomes of him once a warrior has seized him."""

from referee.engine.commands.names import spare_name
from referee.engine.drift import at_place
from referee.engine.forces import enlist, stand_clear
from referee.engine.rulings import Ruling, mark
from referee.engine.speech import announce, opening, pointed_out, pointing
from referee.geometry.notation import inches
from referee.geometry.points import Point, within
from referee.mechanics.holes import Hole
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.casualties import is_confused, kill, take_off_table
from referee.rules.shockforce.events.landings import attack_on_arrival, clear_ground
from referee.rules.shockforce.events.ship import touch_down
from referee.rules.shockforce.state import CAPTURED, CARRIED, FLED, FLOWN, Figure, ShockPlay, ShockState
from referee.rules.shockforce.turn.activation import begin_activation


def psychic_lands(play: ShockPlay, wanted: Point) -> None:
    """The ship comes down, lets him out, may fire, and leaves, all in one activation."""
    spot = clear_ground(play, play.scenario.ship, wanted)
    ship = touch_down(play, spot, rules=("psychic-card",))
    if ship.fate:
        announce(play, "The psychic is lost with it.", "loss")
        return
    begin_activation(play, [ship])
    name, hull = play.scenario.reinforcements.psychic, play.base(ship)
    kind = play.book.profiles[name]
    door = spot.step(play.ground.middle.bearing(spot), hull.radius + kind.base / 2)
    (psychic,) = stand_clear(play, [enlist(play, spare_name(play, kind.prefix, bare_first=True), name, door)])
    play.change(psychic, activated=True, takes_no_orders=True)
    verdict = opening(
        f"{pointed_out(play, psychic)} steps out{at_place(play.state, psychic.at)}, and may act next turn."
    )
    announce(play, Ruling(verdict=verdict, rules=("psychic-card",), marks=(mark("victim", psychic.at),)))
    attack_on_arrival(play, ship)
    take_off_table(play, ship, FLOWN)
    announce(play, "The ship leaves.")


def carriers(play: ShockPlay) -> list[Figure]:
    return [figure for figure in play.state.on_table() if figure.captive]


def deadline(play: ShockPlay, carrier: Figure) -> int:
    """The turn at whose end the captive wakes."""
    fate = play.state.models[carrier.captive].fate
    return (fate.turn if fate else play.state.turn) + play.book.rules.capture.turns


def nearest_hole(play: ShockPlay, carrier: Figure) -> Hole | None:
    holes = (hole for hole in play.state.holes if hole.open)
    return min(holes, key=lambda hole: hole.at.distance(carrier.at), default=None)


def _set_free(play: ShockPlay, carrier: Figure, why: str) -> None:
    captive = play.state.models[carrier.captive]
    play.change(carrier, captive="")
    # He leaves the squad that he had joined. As its leader, far away, he would put it out of cohesion.
    captive = play.change(captive, fate=None, unit=captive.home, at=carrier.at, climbed=carrier.climbed)
    (captive,) = stand_clear(play, [captive])
    verdict = opening(pointing(play, f"{captive.name} is free{at_place(play.state, captive.at, ', at')}: {why}."))
    announce(play, Ruling(verdict=verdict, rules=("capture",), marks=(mark("victim", captive.at),)))


def psychic_wakes(play: ShockPlay, carrier: Figure) -> None:
    kill(play, carrier, MI, play.state.models[carrier.captive].profile)
    _set_free(play, carrier, f"he wakes and kills {carrier.name}")


def follow_captives(play: ShockPlay, before: ShockState) -> None:
    """After any command: a carrier at an open hole goes down it, and one that is dead or mad lets go."""
    for carrier in [figure for figure in play.state.models.values() if figure.captive]:
        captive = play.state.models[carrier.captive]
        reach = play.base(carrier).radius + play.book.rules.assault.gap
        hole = nearest_hole(play, carrier)
        if not captive.fate or captive.fate.how != CARRIED:
            play.change(carrier, captive="")
        elif carrier.fate or is_confused(play, carrier):
            _set_free(play, carrier, f"{carrier.name} drops him")
        elif play.state.tracked and hole and within(hole.at.distance(carrier.at), reach):
            take_down(play, carrier, hole)
        elif not before.models.get(carrier.name, carrier).captive:
            _announce_seizure(play, carrier, hole)


def take_down(play: ShockPlay, carrier: Figure, hole: Hole) -> None:
    captive = play.state.models[carrier.captive]
    assert captive.fate
    # The fate keeps the turn of his seizure, so that his squad does not lose him twice.
    play.change(captive, fate=captive.fate.but(how=CAPTURED, credit=BUGS))
    take_off_table(play, play.change(carrier, captive=""), FLED)
    verdict = opening(pointing(play, f"{captive.name} is captured: {carrier.name} takes him down {hole.name}."))
    announce(play, Ruling(verdict=verdict, rules=("capture",), marks=(mark("loss", hole.at),)), "loss")


def _announce_seizure(play: ShockPlay, carrier: Figure, hole: Hole | None) -> None:
    way = (
        f"The nearest hole is {inches(hole.at.distance(carrier.at))} away: move {carrier.name} to {hole.name}."
        if hole
        else "No hole is open."
    )
    if hole and not play.state.tracked:
        way = f"If it gets to the nearest hole, say so, as in move {carrier.name} to {hole.name}."
    wakes = f"who wakes at the end of turn {deadline(play, carrier)}"
    carries = opening(pointing(play, f"{carrier.name} carries {carrier.captive}"))
    announce(play, f"{carries}, {wakes}. {way}", "warning")
