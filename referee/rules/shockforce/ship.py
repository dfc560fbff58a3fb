"""The retrieval ship: landing, boarding and take-off."""

from collections.abc import Sequence

from referee.chance.dice import Pool
from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands import Kind, command
from referee.engine.forces import enlist, stand_clear
from referee.engine.names import Party, find_party, spare_name
from referee.engine.parties import called, side_of, still_there
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Ruling, mark, rolled
from referee.rules.shockforce.activation import activate, free_to_move
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.casualties import aboard, take_off_table
from referee.rules.shockforce.figures import in_contact, move_of, profile
from referee.rules.shockforce.landings import crush_under
from referee.rules.shockforce.movement import Move
from referee.rules.shockforce.reserve import offer_fire_at_arrivals
from referee.rules.shockforce.scoring import is_last_turn
from referee.rules.shockforce.state import ABOARD, EVACUATED, FLOWN, Battle, Due, Figure
from referee.table.geometry import Point, within


def landed_ship(battle: Battle) -> Figure | None:
    profiles = battle.book.profiles
    return next((figure for figure in battle.state.on_table() if profiles[figure.profile].seats), None)


def _the_ship(battle: Battle) -> Figure:
    if ship := landed_ship(battle):
        return ship
    raise Refusal("No ship is on the table. Wait for it to land.")


def on_foot(battle: Battle) -> list[Figure]:
    return [figure for figure in side_of(battle, MI) if profile(battle, figure).move]


def landing_point(battle: Battle) -> Point:
    """The one landing point, or one of several by the roll of a die."""
    points = [landmark for landmark in battle.state.landmarks if landmark.landing]
    if len(points) < 2:
        return points[0].at if points else Point(battle.state.width / 2, battle.state.depth / 2)
    # A d6 serves wherever its faces share out evenly.
    die = Pool(1, 6 if 6 % len(points) == 0 else len(points))
    throw = battle.roll(f"Landing point ({listed(point.name for point in points)}, low to high)", die)
    chosen = points[(throw.total - 1) * len(points) // die.sides]
    verdict = f"Landing point: rolled {throw.total}, {chosen.name}."
    battle.rule(Ruling(verdict=verdict, rules=("ship-card",), rolls=(rolled("Landing point", die, throw),)))
    return chosen.at


def land(battle: Battle, due: Due) -> None:
    assert due.at
    touch_down(battle, due.at)


def touch_down(battle: Battle, spot: Point) -> Figure:
    name = battle.scenario.ship
    ship: Figure = enlist(battle, spare_name(battle, battle.book.profiles[name].prefix, bare_first=True), name, spot)
    marks = (mark("ring", spot, radius=battle.base(ship).radius),)
    battle.rule(Ruling(verdict=f"The ship lands at {spot}.", rules=("ship-card", "boarding"), marks=marks))
    crush_under(battle, ship, "landing", "")
    offer_fire_at_arrivals(battle, [ship])
    return battle.latest(ship)


def _embark(battle: Battle, ship: Figure, figures: Sequence[Figure]) -> None:
    """Those of them who touch the ship go aboard, while there are seats."""
    touching = [figure for figure in still_there(battle, figures) if in_contact(battle, figure, ship)]
    seats = max(profile(battle, ship).seats - len(aboard(battle)), 0)
    if boarders := touching[:seats]:
        name = called(battle, boarders)
        for figure in boarders:
            take_off_table(battle, figure, ABOARD)
        battle.rule(Ruling(verdict=f"{name} boarded: {len(aboard(battle))} aboard.", rules=("boarding",)))
    if left := touching[seats:]:
        stand_clear(battle, left)
        battle.say(f"The ship is full: no room for {called(battle, left)}.", "warning")


def _run_for(battle: Battle, ship: Figure, figures: Sequence[Figure]) -> None:
    move, hull = Move(battle, figures), battle.base(ship)
    routes, gap = move.into_contact([ship], vanish=True), battle.book.rules.assault.gap
    ends = (walker.base._replace(at=routes[walker.base.name].end) for walker in move.walkers)
    move.make(routes, leaving=[end.name for end in ends if within(end.gap(hull), gap)])
    if not battle.latest(ship).fate:
        _embark(battle, ship, figures)


@command(Kind.ORDER, "board WHO", examples=["board a"])
def board(battle: Battle, who: Party[Figure]) -> None:
    """Run for the ship. Those who touch it go aboard."""
    go_aboard(battle, who, _the_ship(battle))


def go_aboard(battle: Battle, who: Party[Figure], ship: Figure) -> None:
    if any(battle.side(figure) != MI or not profile(battle, figure).move for figure in who.models):
        raise Refusal(f"{who.name} cannot board. Name M.I. on foot.")
    if not battle.state.result:
        _embark(battle, ship, who.models)
    rest = still_there(battle, who.models)
    if rest and (len(rest) == len(who.models) or any(not (f.moved or f.planted) for f in rest)):
        party = Party(who.name, tuple(rest), who.whole)
        _run_for(battle, ship, free_to_move(battle, party, activate(battle, party)))


def waiting_to_leave(battle: Battle) -> list[Figure]:
    ship = landed_ship(battle)
    return [*aboard(battle), *(f for f in on_foot(battle) if in_contact(battle, f, ship))] if ship else []


def lift_off(battle: Battle) -> None:
    ship = _the_ship(battle)
    _embark(battle, ship, on_foot(battle))
    passengers = aboard(battle)
    for passenger in passengers:
        take_off_table(battle, passenger, EVACUATED, credit=MI)
    take_off_table(battle, ship, FLOWN)
    battle.rule(Ruling(verdict=f"The ship takes off with {len(passengers)} aboard.", rules=("boarding",)), "heading")


@command(Kind.ORDER, "takeoff", aliases=["take-off", "lift"])
def takeoff(battle: Battle) -> None:
    """The ship leaves with all who are aboard or touching it. It makes one trip."""
    ship = _the_ship(battle)
    activate(battle, Party(ship.unit, (ship,), whole=True))
    if not waiting_to_leave(battle):
        battle.breach("Nobody is aboard, and the ship makes only one trip.", "boarding")
    lift_off(battle)


def offer_take_off(battle: Battle) -> None:
    leaving = len(waiting_to_leave(battle))
    behind = len(aboard(battle)) + len(on_foot(battle)) - leaving
    text = f"M.I.: does the ship go or stay? It would take {leaving} and leave {behind}."
    go = not behind or is_last_turn(battle)
    if battle.ask(choice_question(text, {"go": True, "stay": False}, "go" if go else "stay", owner=MI)):
        lift_off(battle)
    else:
        battle.say("The ship waits.")


def last_boarding(battle: Battle) -> None:
    """A ship that lands on the last turn gives everyone one more move to reach it."""
    ship = _the_ship(battle)
    hull, gap = battle.base(ship), battle.book.rules.assault.gap
    near = [f for f in on_foot(battle) if within(battle.base(f).gap(hull), move_of(battle, f) + gap)]

    def read(answer: str) -> list[Figure]:
        if answer in ("all", "none"):
            return near if answer == "all" else []
        named = {model.name for word in answer.replace(",", " ").split() for model in find_party(battle, word).models}
        chosen = [figure for figure in on_foot(battle) if figure.name in named]
        if len(chosen) < len(named):
            raise Refusal("Only M.I. on foot can board. Name them, or say all or none.")
        if far := [figure for figure in chosen if figure not in near and figure.unit not in {f.unit for f in near}]:
            battle.breach(f"{called(battle, far)} cannot reach the ship in one move.", "last-boarding")
        for figure in chosen if battle.forced else []:
            battle.change(figure, at=hull.at.toward(figure.at, hull.radius + battle.base(figure).radius))
        return chosen

    in_reach = called(battle, near) if near else "nobody"
    question = Question(
        key="last boarding",
        text=f"M.I.: the ship leaves after one more move. Who runs for it? In reach: {in_reach}.",
        examples=["all", "none"],
        read=read,
        default=lambda: near,
        words=["all", "none", *dict.fromkeys(figure.unit for figure in near)],
        owner=MI,
    )
    runners = battle.ask(question) if on_foot(battle) else []
    _embark(battle, ship, runners)
    for unit in dict.fromkeys(figure.unit for figure in runners):
        if (squad := still_there(battle, (f for f in runners if f.unit == unit))) and landed_ship(battle):
            _run_for(battle, ship, squad)
    if landed_ship(battle):
        lift_off(battle)
