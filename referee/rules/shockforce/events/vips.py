"""The VIPs' run from the hole, and the bugs that follow them."""

from referee.common.errors import Refusal
from referee.engine.commands.names import find_place, spare_name
from referee.engine.forces import squad_of
from referee.engine.parties import side_of
from referee.engine.questions import choice_question
from referee.engine.rulings import Ruling, mark
from referee.engine.speech import opening, pointed_out
from referee.geometry.bases import Base
from referee.geometry.notation import inches
from referee.geometry.sight import look
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.attacks import range_fault
from referee.rules.shockforce.combat.reserve_fire import offer_fire_at_arrivals
from referee.rules.shockforce.events.brain import bring_brain
from referee.rules.shockforce.events.reinforcements import Entrance, bring_on, entrance_of, made_up_of
from referee.rules.shockforce.movement.moves import make_move
from referee.rules.shockforce.movement.routes import ShockMove
from referee.rules.shockforce.scenario import VipPlan
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import begin_activation
from referee.rules.shockforce.units.figures import move_of, reserve_weapons


def _plan(play: ShockPlay) -> VipPlan:
    if not (plan := amended(play).vips):
        raise Refusal("This scenario has no VIPs. Use add to bring on a model.")
    return plan


def _their_hole(play: ShockPlay) -> Entrance:
    """The scenario's hole, even if it is sealed. If it has been removed, another, or the middle of the table."""
    holes = sorted(play.state.holes, key=lambda hole: hole.name != _plan(play).hole)
    middle = Entrance("the ground", play.ground.middle, None)
    return entrance_of(holes[0]) if holes else middle


def vips_arrive(play: ShockPlay) -> None:
    plan, hole = _plan(play), _their_hole(play)
    play.update(due=tuple(due for due in play.state.due if due.effect != "vips"), up=MI)
    prefix = play.book.profiles[squad_of(play, plan.squad).models[0]].prefix
    vips = bring_on(play, plan.squad, hole, spare_name(play, prefix, bare_first=True))
    vips = [play.change(vip, escaped_on=play.state.turn, takes_no_orders=True) for vip in vips]
    play.rule(Ruling(verdict=f"The VIPs ({vips[0].unit}) run out of {hole.name}.", rules=("vip-escape",)))
    begin_activation(play, vips)
    if not play.state.tracked:
        goal = f" toward {plan.refuge}" if plan.refuge else ""
        play.say(f"Put down {made_up_of(play, vips)}, and move them {inches(move_of(play, vips[0]))}{goal}.")
    elif refuge := find_place(play, plan.refuge):
        move = ShockMove(play, [play.latest(vip) for vip in vips])
        make_move(move, move.to(refuge))

    threats = _threats(play, hole) if play.state.tracked else []
    pursuers = bring_on(play, plan.pursuers, hole)
    play.update(brain_below=hole.name)
    marks = (mark("ring", hole.at, radius=3.5),)
    verdict = f"{pursuers[0].unit} follows them out, and may act now: put down {made_up_of(play, pursuers)}."
    play.rule(Ruling(verdict=verdict, marks=marks))
    danger = opening(f"{pointed_out(play, threats)} could shoot it there") if threats else "No M.I. can shoot it there"
    if not play.state.tracked:
        danger = f"It stays if any M.I. has range and sight to {hole.name}"
    text = f"Bugs: does the Brain come out, or stay below? {danger}."
    usual = "out" if play.state.tracked and not threats else "stay"
    comes = play.ask(choice_question(text, {"out": True, "stay": False}, usual, owner=BUGS))
    if comes and threats:
        verdict = "By the rules the Brain stays below when it could be shot. Undo, unless the table sees no danger."
        play.rule(Ruling(verdict=verdict, rules=("vip-escape",)), "warning")
    brain = bring_brain(play, hole) if comes else []
    if not comes:
        play.rule(Ruling(verdict="The Brain stays below. Type emerge to bring it out later.", rules=("vip-escape",)))
    offer_fire_at_arrivals(play, [*pursuers, *brain])


def _threats(play: ShockPlay, hole: Entrance) -> list[Figure]:
    """The armed M.I. who have range and sight to the hole's mouth."""
    radius = play.book.profiles[_plan(play).brain].base / 2
    at = hole.at if hole.inward is None else hole.at.step(hole.inward, radius)
    mouth = Base(hole.name, at, radius, play.ground.ground_level(at))
    return [
        human
        for human in side_of(play, MI)
        if any(not range_fault(play, human, weapon, mouth) for weapon in reserve_weapons(play, human))
        and look(play.ground, play.crowd, play.base(human), mouth).visible
    ]
