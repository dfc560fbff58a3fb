"""Bugs without a Brain act at random."""

from referee.chance.dice import D6
from referee.common.errors import Refusal
from referee.engine.activations import require_game_on
from referee.engine.commands import Kind, command
from referee.engine.names import Party
from referee.engine.parties import names, side_of, still_there
from referee.engine.questions import Question, read_throws
from referee.engine.rulings import Ruling, rolled
from referee.rules.shockforce.activation import attacks_left, begin_activation
from referee.rules.shockforce.attacks import attacker, can_be_struck
from referee.rules.shockforce.book import BUGS
from referee.rules.shockforce.casualties import brain_is_dead, is_confused, take_off_table
from referee.rules.shockforce.drift import roll_drift
from referee.rules.shockforce.figures import in_contact
from referee.rules.shockforce.movement import Move
from referee.rules.shockforce.shooting import aims_by_firer, attack_models, nearest_fault, usable_weapons
from referee.rules.shockforce.state import FLED, Battle, Figure
from referee.table.bases import nearest_first
from referee.table.edges import EDGES, nearest_on
from referee.table.formations import Floor
from referee.table.geometry import within


def confused_to_act(battle: Battle) -> dict[str, list[Figure]]:
    """By unit."""
    units: dict[str, list[Figure]] = {}
    brainless = brain_is_dead(battle)
    for bug in side_of(battle, BUGS):
        had_its_turn = bug.moved or bug.attacks or (bug.activated and bug.name not in battle.state.active)
        if (brainless or bug.maddened) and not had_its_turn:
            units.setdefault(bug.unit, []).append(bug)
    return units


def all_act_at_random(battle: Battle) -> None:
    for bugs in confused_to_act(battle).values():
        if (bugs := still_there(battle, bugs)) and not battle.state.result:
            battle.update(up=battle.state.up and BUGS)
            _act_at_random(battle, bugs)


@command(Kind.ORDER, "confused [WHO]", examples=["confused w1", "confused"])
def confused(battle: Battle, who: Party[Figure] | None = None) -> None:
    """Roll for what confused bugs do: one unit, or all that have yet to act."""
    require_game_on(battle)
    waiting = confused_to_act(battle)
    unit = who.models[0].unit if who else None
    if not waiting or (unit and unit not in waiting):
        raise Refusal(
            f"No confused bug{f' of {unit}' if unit else ''} has yet to act. Give an ordinary order, or next."
        )
    if unit:
        _act_at_random(battle, waiting[unit])
    else:
        all_act_at_random(battle)


def _act_at_random(battle: Battle, bugs: list[Figure]) -> None:
    rule = battle.book.rules.confusion
    begin_activation(battle, [bug for bug in battle.state.on_table(bugs[0].unit) if is_confused(battle, bug)])
    throws = battle.ask(
        Question(
            key=f"confusion {names(bugs)}",
            text=f"Confusion: roll a d6 for {'each of ' * (len(bugs) > 1)}{names(bugs)}.",
            examples=[" ".join(str(1 + i * 2 % 6) for i in range(len(bugs)))],
            read=lambda answer: read_throws(answer, [D6] * len(bugs)),
            default=lambda: [battle.streams.roll(D6) for _ in bugs],
            rolled=None,
            owner=BUGS,
        )
    )
    for bug, throw in zip(bugs, throws, strict=True):
        if battle.latest(bug).fate:
            continue
        what, act = "flees", _flee
        if throw.total <= rule.wanders_on:
            what, act = ("attacks", _attack) if throw.total <= rule.attacks_on else ("wanders", _wander)
        verdict = f"{bug.name} rolls {throw.total} and {what}."
        battle.rule(Ruling(verdict=verdict, rules=("confusion",), rolls=(rolled("Confusion", D6, throw),)))
        act(battle, battle.latest(bug))
        battle.change(bug, moved=True)


def _attack(battle: Battle, bug: Figure) -> None:
    others = (battle.state.models[base.name] for base in nearest_first(bug.at, battle.crowd) if base.name != bug.name)
    prey = next((other for other in others if can_be_struck(battle, BUGS, other)), None)
    if not prey:
        return
    if in_contact(battle, bug, prey):
        battle.change(bug, facing=bug.at.bearing(prey.at))
    else:
        move = Move(battle, [bug])
        routes = move.into_contact([prey])
        move.make(routes, facing=routes[bug.name].end.bearing(prey.at))
    bug, prey = battle.latest(bug), battle.latest(prey)
    weapons = [weapon for weapon in usable_weapons(battle, bug, None) if attacks_left(battle, bug, weapon)]
    attackers = [attacker(battle, bug, weapon, still=False) for weapon in weapons]
    if attackers and not bug.fate and not prey.fate and not nearest_fault(aims_by_firer(battle, attackers, [prey])):
        attack_models(battle, attackers, Party(prey.name, (prey,), whole=False), None)


def _wander(battle: Battle, bug: Figure) -> None:
    drift = roll_drift(battle, f"{bug.name} wanders", battle.book.rules.confusion.wander)
    if not drift.distance:
        battle.say(f"A hit: {bug.name} stays put.")
        return
    move = Move(battle, [bug], allowance=drift.distance)
    walker = move.walkers[0]
    route = walker.straight(bug.at.step(drift.bearing, drift.distance))
    move.make({bug.name: Floor(move.standing).end(walker, route)})


def _flee(battle: Battle, bug: Figure) -> None:
    exits = [nearest_on(battle.ground, edge, bug.at) for edge in EDGES]
    exits += [hole.at for hole in battle.state.holes if hole.open]
    way_out = min(exits, key=bug.at.distance)
    move = Move(battle, [bug], allowance=battle.book.rules.confusion.flee)
    walker = move.walkers[0]
    # A hole in a cliff is reached when the base touches it.
    touching = way_out.toward(bug.at, min(walker.base.radius + 0.01, way_out.distance(bug.at)))
    route = walker.toward(way_out if walker.can_stand(way_out) else touching)
    escapes = within(route.end.distance(way_out), walker.base.radius + 0.02)
    move.make({bug.name: route}, leaving=[bug.name] if escapes else [])
    bug = battle.latest(bug)
    if escapes and not bug.fate and not bug.stopped:
        take_off_table(battle, bug, FLED)
        battle.say(f"{bug.name} has left the table.")
