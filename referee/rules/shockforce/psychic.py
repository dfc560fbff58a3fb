"""The psychic: his arrival by ship, and what becomes of him once a warrior has seized him."""

from referee.engine.forces import enlist, stand_clear
from referee.engine.names import spare_name
from referee.engine.rulings import Ruling, mark
from referee.engine.state import Hole
from referee.rules.shockforce.activation import begin_activation
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.casualties import is_confused, kill, take_off_table
from referee.rules.shockforce.landings import attack_on_arrival, clear_ground
from referee.rules.shockforce.ship import touch_down
from referee.rules.shockforce.state import CAPTURED, CARRIED, FLED, FLOWN, Battle, Figure, ShockState
from referee.table.geometry import Point, within
from referee.table.notation import inches


def psychic_lands(battle: Battle, wanted: Point) -> None:
    """The ship comes down, lets him out, may fire, and leaves, all in one activation."""
    spot = clear_ground(battle, battle.scenario.ship, wanted)
    ship = touch_down(battle, spot)
    if ship.fate:
        battle.say("The psychic is lost with it.", "loss")
        return
    begin_activation(battle, [ship])
    name, hull = battle.scenario.reinforcements.psychic, battle.base(ship)
    kind = battle.book.profiles[name]
    middle = Point(battle.state.width / 2, battle.state.depth / 2)
    door = spot.step(middle.bearing(spot), hull.radius + kind.base / 2)
    (psychic,) = stand_clear(battle, [enlist(battle, spare_name(battle, kind.prefix, bare_first=True), name, door)])
    battle.change(psychic, activated=True, takes_no_orders=True)
    verdict = f"{psychic.name} steps out at {psychic.at}, and may act next turn."
    battle.rule(Ruling(verdict=verdict, rules=("psychic-card",), marks=(mark("victim", psychic.at),)))
    attack_on_arrival(battle, ship)
    take_off_table(battle, ship, FLOWN)
    battle.say("The ship leaves.")


def carriers(battle: Battle) -> list[Figure]:
    return [figure for figure in battle.state.on_table() if figure.captive]


def deadline(battle: Battle, carrier: Figure) -> int:
    """The turn at whose end the captive wakes."""
    fate = battle.state.models[carrier.captive].fate
    return (fate.turn if fate else battle.state.turn) + battle.book.rules.capture.turns


def nearest_hole(battle: Battle, carrier: Figure) -> Hole | None:
    holes = (hole for hole in battle.state.holes if hole.open)
    return min(holes, key=lambda hole: hole.at.distance(carrier.at), default=None)


def _set_free(battle: Battle, carrier: Figure, why: str) -> None:
    captive = battle.state.models[carrier.captive]
    battle.change(carrier, captive="")
    # Were he still its leader, his old squad would be out of cohesion from wherever he had been carried to.
    captive = battle.change(captive, fate=None, unit=captive.home, at=carrier.at, climbed=carrier.climbed)
    (captive,) = stand_clear(battle, [captive])
    verdict = f"{why}: {captive.name} is free, at {captive.at}."
    battle.rule(Ruling(verdict=verdict, rules=("capture",), marks=(mark("victim", captive.at),)))


def psychic_wakes(battle: Battle, carrier: Figure) -> None:
    kill(battle, carrier, MI, battle.state.models[carrier.captive].profile)
    _set_free(battle, carrier, f"The psychic wakes and kills {carrier.name}")


def follow_captives(battle: Battle, before: ShockState) -> None:
    """After any command: a carrier at an open hole goes down it, and one that is dead or mad lets go."""
    for carrier in [figure for figure in battle.state.models.values() if figure.captive]:
        captive = battle.state.models[carrier.captive]
        reach = battle.base(carrier).radius + battle.book.rules.assault.gap
        hole = nearest_hole(battle, carrier)
        if not captive.fate or captive.fate.how != CARRIED:
            battle.change(carrier, captive="")
        elif carrier.fate or is_confused(battle, carrier):
            _set_free(battle, carrier, f"{carrier.name} drops him")
        elif hole and within(hole.at.distance(carrier.at), reach):
            # The fate keeps the turn of his seizure, so that his squad does not lose him twice.
            battle.change(captive, fate=captive.fate.but(how=CAPTURED, credit=BUGS))
            take_off_table(battle, battle.change(carrier, captive=""), FLED)
            verdict = f"{carrier.name} takes {captive.name} down {hole.name}. He is captured."
            battle.rule(Ruling(verdict=verdict, rules=("capture",), marks=(mark("loss", hole.at),)), "loss")
        elif not before.models.get(carrier.name, carrier).captive:
            _announce_seizure(battle, carrier, hole)


def _announce_seizure(battle: Battle, carrier: Figure, hole: Hole | None) -> None:
    way = (
        f"The nearest hole is {inches(hole.at.distance(carrier.at))} away: move {carrier.name} to {hole.name}."
        if hole
        else "No hole is open."
    )
    wakes = f"who wakes at the end of turn {deadline(battle, carrier)}"
    battle.say(f"{carrier.name} carries {carrier.captive}, {wakes}. {way}", "warning")
