"""The VIPs' run from the hole, and the bugs that follow them."""

from referee.common.errors import Refusal
from referee.engine.activations import require_game_on
from referee.engine.book import require
from referee.engine.commands import Kind, command
from referee.engine.forces import squad_of
from referee.engine.names import find_place, spare_name
from referee.engine.parties import called, side_of
from referee.engine.questions import choice_question
from referee.engine.rulings import Ruling, mark
from referee.engine.slots import SLOTS
from referee.rules.shockforce.activation import begin_activation
from referee.rules.shockforce.attacks import range_fault
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.figures import reserve_weapons
from referee.rules.shockforce.movement import Move
from referee.rules.shockforce.reinforcements import Entrance, bring_on, entrance_of
from referee.rules.shockforce.reserve import offer_fire_at_arrivals
from referee.rules.shockforce.scenario import VipPlan
from referee.rules.shockforce.state import Battle, Figure
from referee.table.bases import Base
from referee.table.geometry import Point
from referee.table.sight import look


def _plan(battle: Battle) -> VipPlan:
    if not battle.scenario.vips:
        raise Refusal("This scenario has no VIPs. Use add to bring on a model.")
    return battle.scenario.vips


def _their_hole(battle: Battle) -> Entrance:
    """Sealed or not. Should the umpire have removed it, any hole will do, or else the middle of the table."""
    holes = sorted(battle.state.holes, key=lambda hole: hole.name != _plan(battle).hole)
    middle = Entrance("the ground", Point(battle.state.width / 2, battle.state.depth / 2), None)
    return entrance_of(holes[0]) if holes else middle


def vips_arrive(battle: Battle) -> None:
    plan, hole = _plan(battle), _their_hole(battle)
    battle.update(due=tuple(due for due in battle.state.due if due.effect != "vips"), up=MI)
    prefix = battle.book.profiles[squad_of(battle, plan.squad).models[0]].prefix
    vips = bring_on(battle, plan.squad, hole, spare_name(battle, prefix, bare_first=True))
    vips = [battle.change(vip, escaped_on=battle.state.turn, takes_no_orders=True) for vip in vips]
    battle.rule(Ruling(verdict=f"The VIPs, {vips[0].unit}, run out of {hole.name}.", rules=("vip-escape",)))
    begin_activation(battle, vips)
    if refuge := find_place(battle, plan.refuge):
        move = Move(battle, [battle.latest(vip) for vip in vips])
        move.make(move.to(refuge))

    threats = _threats(battle, hole)
    pursuers = bring_on(battle, plan.pursuers, hole)
    battle.update(brain_below=hole.name)
    marks = (mark("ring", hole.at, radius=3.5),)
    battle.rule(Ruling(verdict=f"{pursuers[0].unit} follows them out, and may act now.", marks=marks))
    danger = f"{called(battle, threats)} could shoot it there" if threats else "No M.I. can shoot it there"
    text = f"Does the Brain come out, or stay below? {danger}."
    comes = battle.ask(choice_question(text, {"out": True, "stay": False}, "stay" if threats else "out", owner=BUGS))
    brain = _bring_brain(battle, hole) if comes else []
    if not comes:
        battle.rule(Ruling(verdict="The Brain stays below. Type emerge to bring it out later.", rules=("vip-escape",)))
    offer_fire_at_arrivals(battle, [*pursuers, *brain])


def _threats(battle: Battle, hole: Entrance) -> list[Figure]:
    """The armed M.I. who have range and sight to the hole's mouth."""
    radius = battle.book.profiles[_plan(battle).brain].base / 2
    at = hole.at if hole.inward is None else hole.at.step(hole.inward, radius)
    mouth = Base(hole.name, at, radius, battle.ground.ground_level(at))
    return [
        human
        for human in side_of(battle, MI)
        if any(not range_fault(battle, human, weapon, mouth) for weapon in reserve_weapons(battle, human))
        and look(battle.ground, battle.crowd, battle.base(human), mouth).visible
    ]


def _bring_brain(battle: Battle, hole: Entrance) -> list[Figure]:
    name = _plan(battle).brain
    brain = bring_on(battle, name, hole, spare_name(battle, battle.book.profiles[name].prefix, bare_first=True))
    battle.update(brain_below="")
    battle.say(f"The Brain comes out of {hole.name}, at {brain[0].at}.")
    return brain


@command(Kind.ORDER, "emerge [HOLE]", examples=["emerge", "emerge h2"], slots={"HOLE": SLOTS["NAME"]})
def emerge(battle: Battle, hole: str = "") -> None:
    """Bring out a Brain that stayed below, by its own hole or another."""
    require_game_on(battle)
    if not battle.state.brain_below:
        raise Refusal("No Brain is waiting below. Use add to bring on a model.")
    holes, name = {hole.name: hole for hole in battle.state.holes}, hole or battle.state.brain_below
    require(name, holes, "hole")
    if not holes[name].open:
        battle.breach(f"{name} is sealed.", "sealing-holes", cure="Name an open hole")
    offer_fire_at_arrivals(battle, _bring_brain(battle, entrance_of(holes[name])))
