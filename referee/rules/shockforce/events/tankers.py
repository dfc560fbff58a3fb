"""Shaking Ground, and the tanker that may burst out of it."""

from referee.engine.commands.names import spare_name
from referee.engine.commands.slots import read_spot
from referee.engine.forces import enlist
from referee.engine.merged import part_of
from referee.engine.parties import side_of
from referee.engine.questions import Question
from referee.engine.rulings import Ruling, mark
from referee.engine.speech import announce, opening, pointed_out
from referee.geometry.bases import nearest_first
from referee.geometry.notation import compass, read_direction
from referee.geometry.points import Point
from referee.geometry.routes import Route
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.reserve_fire import offer_fire_at_arrivals
from referee.rules.shockforce.combat.scatter import scatter_from
from referee.rules.shockforce.events.cards import roll_for
from referee.rules.shockforce.events.landings import attack_on_arrival, clear_ground, crush_under
from referee.rules.shockforce.movement.fences import crush_fences
from referee.rules.shockforce.state import Due, Figure, ShockPlay


def all_tankers_are_up(play: ShockPlay) -> bool:
    plan = play.scenario.reinforcements
    return sum(figure.profile == plan.tanker for figure in play.state.on_table()) >= plan.tankers


def shake_ground(play: ShockPlay, due: Due) -> None:
    assert due.at
    hint = "The line may go on to where it comes up, and which way it looks." if play.state.tracked else ""
    with part_of("tanker", hint):
        comes = roll_for(play, BUGS, "A tanker", due.needs, "shaking-card")
    if comes:
        with part_of("tanker"):
            _erupt(play, scatter_from(play, "The tanker", due.at, BUGS))


def _erupt(play: ShockPlay, spot: Point) -> None:
    tanker = _surface(play, spot)
    for survivor in crush_under(play, tanker, "eruption", BUGS):
        play.change(survivor, reserve=0)
    if play.state.tracked:
        crush_fences(play, tanker, Route([tanker.at]))
        tanker = play.change(tanker, facing=play.ask(_facing_question(play, tanker)))
        announce(play, opening(f"{pointed_out(play, tanker)} faces {compass(tanker.facing)}."))
    offer_fire_at_arrivals(play, [tanker])
    attack_on_arrival(play, tanker)


def _surface(play: ShockPlay, wanted: Point) -> Figure:
    name = play.scenario.reinforcements.tanker
    kind, spot = play.book.profiles[name], clear_ground(play, name, wanted)
    tanker: Figure = enlist(play, spare_name(play, kind.prefix), name, spot)
    where = f"{spot}{'' if spot == wanted else ', the nearest clear ground'}" if play.state.tracked else "the marker"
    verdict = opening(f"{pointed_out(play, tanker)} bursts out at {where}.")
    announce(
        play, Ruling(verdict=verdict, rules=("shaking-card",), marks=(mark("template", spot, radius=kind.base / 2),))
    )
    return tanker


def _facing_question(play: ShockPlay, tanker: Figure) -> Question[float]:
    def read(answer: str) -> float:
        if answer.partition(".")[0] in play.state.units and answer not in ("n", "e", "s", "w"):
            return tanker.at.bearing(read_spot(play, answer))
        return read_direction(answer)

    humans = nearest_first(tanker.at, (base for f in side_of(play, MI) if not (base := play.base(f)).shelter))
    return Question(
        key=f"facing {tanker.name}",
        text=f"Bugs: which way does {pointed_out(play, tanker)} face? Give a direction, or a unit to face.",
        examples=["w", "8h"],
        read=read,
        default=lambda: tanker.at.bearing(humans[0].at) if humans else 0,
        owner=BUGS,
    )
