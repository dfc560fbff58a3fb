"""Bugs without a Brain act at random."""

from referee.chance.dice import D6
from referee.common.errors import Refusal
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.parties import names, side_of, still_there
from referee.engine.questions import Question, read_throws, scatter_question
from referee.engine.rulings import Ruling, rolled
from referee.engine.speech import announce, opening, pointed_out, to_roll
from referee.geometry.bases import nearest_first
from referee.geometry.edges import EDGES, nearest_on
from referee.geometry.formations import StandingBases
from referee.geometry.points import within
from referee.mechanics.turns import require_game_on
from referee.rules.shockforce.book import BUGS
from referee.rules.shockforce.combat.attacks import attacker, can_be_struck
from referee.rules.shockforce.combat.casualties import brain_is_dead, is_confused, take_off_table
from referee.rules.shockforce.combat.shooting import attack_models, usable_weapons
from referee.rules.shockforce.combat.targeting import aims_by_firer, nearest_fault
from referee.rules.shockforce.movement.moves import make_move
from referee.rules.shockforce.movement.routes import ShockMove
from referee.rules.shockforce.speech import rolled_by
from referee.rules.shockforce.state import FLED, Figure, ShockPlay
from referee.rules.shockforce.turn.activation import attacks_left, begin_activation
from referee.rules.shockforce.units.figures import in_contact


def confused_to_act(play: ShockPlay) -> dict[str, list[Figure]]:
    """The confused bugs that have yet to act, by unit."""
    units: dict[str, list[Figure]] = {}
    brainless = brain_is_dead(play)
    for bug in side_of(play, BUGS):
        had_its_turn = bug.moved or bug.attacks or (bug.activated and bug.name not in play.state.active)
        if (brainless or bug.maddened) and not had_its_turn:
            units.setdefault(bug.unit, []).append(bug)
    return units


def all_act_at_random(play: ShockPlay) -> None:
    for bugs in confused_to_act(play).values():
        if (bugs := still_there(play, bugs)) and not play.state.result:
            play.update(up=play.state.up and BUGS)
            _act_at_random(play, bugs)


@command(Kind.ORDER, "confused [WHO]", examples=["confused w1", "confused"], by=BUGS)
def confused(play: ShockPlay, who: Party[Figure] | None = None) -> None:
    """Roll for what confused bugs do: one unit, or all that have yet to act."""
    require_game_on(play)
    waiting = confused_to_act(play)
    unit = who.models[0].unit if who else None
    if not waiting or (unit and unit not in waiting):
        raise Refusal(
            f"No confused bug{f' of {unit}' if unit else ''} has yet to act. Give an ordinary order, or next."
        )
    if unit:
        _act_at_random(play, waiting[unit])
    else:
        all_act_at_random(play)


def _act_at_random(play: ShockPlay, bugs: list[Figure]) -> None:
    rule = play.book.rules.confusion
    begin_activation(play, [bug for bug in play.state.on_table(bugs[0].unit) if is_confused(play, bug)])
    dice = "a d6 each" if bugs[1:] else "a d6"
    throws = play.ask(
        Question(
            key=f"confusion {names(bugs)}",
            text=f"Confusion. {to_roll(play, BUGS)} {dice} for {pointed_out(play, bugs)}.",
            examples=[" ".join(str(1 + i * 2 % 6) for i in range(len(bugs)))],
            read=lambda answer: read_throws(answer, [D6] * len(bugs)),
            default=lambda: [play.streams.roll(D6) for _ in bugs],
            rolled=None,
            owner=BUGS,
        )
    )
    for bug, throw in zip(bugs, throws, strict=True):
        if play.latest(bug).fate:
            continue
        what, act = "flees", _flee
        if throw.total <= rule.wanders_on:
            what, act = ("attacks", _attack) if throw.total <= rule.attacks_on else ("wanders", _wander)
        verdict = opening(f"{pointed_out(play, bug)} {what}, on a roll of {throw.total}.")
        play.rule(Ruling(verdict=verdict, rules=("confusion",), rolls=(rolled("Confusion", D6, throw),)))
        act(play, play.latest(bug))
        play.change(bug, moved=True)


def _attack(play: ShockPlay, bug: Figure) -> None:
    others = (play.state.models[base.name] for base in nearest_first(bug.at, play.crowd) if base.name != bug.name)
    prey = next((other for other in others if can_be_struck(play, BUGS, other)), None)
    if not prey:
        return
    if in_contact(play, bug, prey):
        play.change(bug, facing=bug.at.bearing(prey.at))
    else:
        move = ShockMove(play, [bug])
        routes = move.into_contact([prey])
        make_move(move, routes, facing=routes[bug.name].end.bearing(prey.at))
    bug, prey = play.latest(bug), play.latest(prey)
    weapons = [weapon for weapon in usable_weapons(play, bug, None) if attacks_left(play, bug, weapon)]
    attackers = [attacker(play, bug, weapon, still=False) for weapon in weapons]
    if attackers and not bug.fate and not prey.fate and not nearest_fault(aims_by_firer(play, attackers, [prey])):
        attack_models(play, attackers, Party(prey.name, (prey,), whole=False), None)


def _wander(play: ShockPlay, bug: Figure) -> None:
    hit_faces, distance = play.book.rules.scatter.hit_faces, play.book.rules.confusion.wander
    question, who = scatter_question(play.streams, f"{bug.name} wanders", hit_faces, distance), pointed_out(play, bug)
    instruction = f"the scatter die and {distance.in_words}, for where it goes"
    deviation = play.ask(rolled_by(play, BUGS, question, opening(f"{who} wanders"), instruction))
    if not deviation.distance:
        play.say(opening(f"{who} stays put, on a hit."))
        return
    move = ShockMove(play, [bug], allowance=deviation.distance)
    walker = move.walkers[0]
    route = walker.straight(bug.at.step(deviation.bearing, deviation.distance))
    make_move(move, {bug.name: StandingBases(move.standing).end(walker, route)})


def _flee(play: ShockPlay, bug: Figure) -> None:
    exits = [nearest_on(play.ground, edge, bug.at) for edge in EDGES]
    exits += [hole.at for hole in play.state.holes if hole.open]
    way_out = min(exits, key=bug.at.distance)
    move = ShockMove(play, [bug], allowance=play.book.rules.confusion.flee)
    walker = move.walkers[0]
    # A hole in a cliff is reached when the base touches it.
    touching = way_out.toward(bug.at, min(walker.base.radius + 0.01, way_out.distance(bug.at)))
    route = walker.toward(way_out if walker.can_stand(way_out) else touching)
    escapes = within(route.end.distance(way_out), walker.base.radius + 0.02)
    who = pointed_out(play, bug)
    make_move(move, {bug.name: route}, leaving=[bug.name] if escapes else [])
    bug = play.latest(bug)
    if escapes and not bug.fate and not bug.stopped:
        take_off_table(play, bug, FLED)
        announce(play, opening(f"{who} has left the table."))
