"""Shaking Ground, and the tanker that may burst out of it."""

from referee.engine.forces import enlist
from referee.engine.names import spare_name
from referee.engine.parties import side_of
from referee.engine.questions import Question
from referee.engine.rulings import Ruling, mark
from referee.engine.slots import read_spot
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.cards import roll_for
from referee.rules.shockforce.drift import scatter_from
from referee.rules.shockforce.fences import crush_fences
from referee.rules.shockforce.landings import attack_on_arrival, clear_ground, crush_under
from referee.rules.shockforce.reserve import offer_fire_at_arrivals
from referee.rules.shockforce.state import Battle, Due, Figure
from referee.table.bases import nearest_first
from referee.table.geometry import Point
from referee.table.notation import compass, read_direction
from referee.table.routes import Route


def all_tankers_are_up(battle: Battle) -> bool:
    plan = battle.scenario.reinforcements
    return sum(figure.profile == plan.tanker for figure in battle.state.on_table()) >= plan.tankers


def shake_ground(battle: Battle, due: Due) -> None:
    assert due.at
    if not roll_for(battle, "A tanker", due.needs, "shaking-card"):
        return
    tanker = _surface(battle, scatter_from(battle, "The tanker", due.at))
    for survivor in crush_under(battle, tanker, "eruption", BUGS):
        battle.change(survivor, reserve=0)
    crush_fences(battle, tanker, Route([tanker.at]))
    tanker = battle.change(tanker, facing=battle.ask(_facing_question(battle, tanker)))
    battle.say(f"{tanker.name} faces {compass(tanker.facing)}.")
    offer_fire_at_arrivals(battle, [tanker])
    attack_on_arrival(battle, tanker)


def _surface(battle: Battle, wanted: Point) -> Figure:
    name = battle.scenario.reinforcements.tanker
    kind, spot = battle.book.profiles[name], clear_ground(battle, name, wanted)
    tanker: Figure = enlist(battle, spare_name(battle, kind.prefix), name, spot)
    verdict = f"{tanker.name} bursts out at {spot}{'' if spot == wanted else ', the nearest clear ground'}."
    battle.rule(Ruling(verdict=verdict, rules=("shaking-card",), marks=(mark("template", spot, radius=kind.base / 2),)))
    return tanker


def _facing_question(battle: Battle, tanker: Figure) -> Question[float]:
    def read(answer: str) -> float:
        if answer.partition(".")[0] in battle.state.units and answer not in ("n", "e", "s", "w"):
            return tanker.at.bearing(read_spot(battle, answer))
        return read_direction(answer)

    humans = nearest_first(tanker.at, (base for f in side_of(battle, MI) if not (base := battle.base(f)).shelter))
    return Question(
        key=f"facing {tanker.name}",
        text=f"Bugs: which way does {tanker.name} face? Give a direction, or a unit to face.",
        examples=["w", "8h"],
        read=read,
        default=lambda: tanker.at.bearing(humans[0].at) if humans else 0,
        owner=BUGS,
    )
