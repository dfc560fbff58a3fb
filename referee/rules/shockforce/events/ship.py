"""The retrieval ship: landing, boarding and take-off."""

from collections.abc import Sequence

from referee.chance.dice import Pool
from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, spare_name
from referee.engine.drift import at_place
from referee.engine.forces import enlist, stand_clear
from referee.engine.parties import called, side_of, still_there
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Ruling, mark, rolled
from referee.engine.speech import announce, opening, pointed_out
from referee.geometry.notation import inches
from referee.geometry.points import Point, within
from referee.mechanics.declared_results import models_named
from referee.mechanics.losses import rank_and_file_first, share_out
from referee.mechanics.turns import require_game_on
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.combat.casualties import aboard, take_off_table
from referee.rules.shockforce.combat.reserve_fire import offer_fire_at_arrivals
from referee.rules.shockforce.combat.untracked import read_some
from referee.rules.shockforce.events.landings import crush_under
from referee.rules.shockforce.movement.moves import make_move
from referee.rules.shockforce.movement.routes import ShockMove
from referee.rules.shockforce.scoring import is_last_turn
from referee.rules.shockforce.speech import side_rolls
from referee.rules.shockforce.state import ABOARD, EVACUATED, FLOWN, Figure, ShockPlay
from referee.rules.shockforce.turn.activation import activate, free_to_move
from referee.rules.shockforce.units.figures import in_contact, move_of, profile


def landed_ship(play: ShockPlay) -> Figure | None:
    profiles = play.book.profiles
    return next((figure for figure in play.state.on_table() if profiles[figure.profile].seats), None)


def _the_ship(play: ShockPlay) -> Figure:
    if ship := landed_ship(play):
        return ship
    raise Refusal("No ship is on the table. Wait for it to land.")


def on_foot(play: ShockPlay) -> list[Figure]:
    return [figure for figure in side_of(play, MI) if profile(play, figure).move]


def landing_point(play: ShockPlay) -> Point:
    """The one landing point, or one of several by the roll of a die."""
    points = [landmark for landmark in play.state.landmarks if landmark.landing]
    if len(points) < 2:
        return points[0].at if points else play.ground.middle
    # A d6 serves wherever its faces share out evenly.
    die = Pool(1, 6 if 6 % len(points) == 0 else len(points))
    names, share = listed(point.name for point in points), die.sides // len(points)
    faces = (listed((str(i * share + face + 1) for face in range(share)), "or") for i in range(len(points)))
    table = "; ".join(f"{point.name} on {some}" for point, some in zip(points, faces, strict=True))
    what = f"Landing point ({names}, low to high)"
    throw = side_rolls(play, MI, what, die, f"for where the ship lands: {table}", topic="Landing point")
    chosen = points[(throw.total - 1) * len(points) // die.sides]
    verdict = f"The ship will land at {chosen.name}, on a roll of {throw.total}."
    announce(play, Ruling(verdict=verdict, rules=("ship-card",), rolls=(rolled("Landing point", die, throw),)))
    return chosen.at


def landing_place(play: ShockPlay, spot: Point) -> str:
    """Such as ` at 48,12`. With tracking off, only a landing point's name is given."""
    return at_place(play.state, spot) or next(
        (f" at {point.name}" for point in play.state.landmarks if point.at == spot), ""
    )


def touch_down(play: ShockPlay, spot: Point, rules: tuple[str, ...] = ("ship-card", "boarding")) -> Figure:
    """`rules` are those that brought it."""
    name = play.scenario.ship
    ship: Figure = enlist(play, spare_name(play, play.book.profiles[name].prefix, bare_first=True), name, spot)
    marks = (mark("ring", spot, radius=play.base(ship).radius),)
    announce(play, Ruling(verdict=f"The ship lands{landing_place(play, spot)}.", rules=rules, marks=marks))
    crush_under(play, ship, "landing", "")
    offer_fire_at_arrivals(play, [ship])
    return play.latest(ship)


def _embark(play: ShockPlay, ship: Figure, figures: Sequence[Figure]) -> None:
    """Those of them who are known to touch the ship go aboard."""
    _seat(play, ship, [figure for figure in still_there(play, figures) if in_contact(play, figure, ship)])


def _seat(play: ShockPlay, ship: Figure, touching: Sequence[Figure]) -> None:
    seats = max(profile(play, ship).seats - len(aboard(play)), 0)
    if boarders := touching[:seats]:
        name = opening(pointed_out(play, boarders))
        for figure in boarders:
            take_off_table(play, figure, ABOARD)
        announce(play, Ruling(verdict=f"{name} boarded: {len(aboard(play))} aboard.", rules=("boarding",)))
    if left := touching[seats:]:
        stand_clear(play, left)
        play.say(f"The ship is full: no room for {pointed_out(play, left)}.", "warning")


def _run_for(play: ShockPlay, ship: Figure, figures: Sequence[Figure]) -> None:
    move, hull = ShockMove(play, figures), play.base(ship)
    routes, gap = move.into_contact([ship], vanish=True), play.book.rules.assault.gap
    ends = (walker.base._replace(at=routes[walker.base.name].end) for walker in move.walkers)
    make_move(move, routes, leaving=[end.name for end in ends if within(end.gap(hull), gap)])
    if not play.latest(ship).fate:
        _embark(play, ship, figures)


@command(Kind.ORDER, "board WHO [count:N]", examples=["board a", "board a 3"])
def board(play: ShockPlay, who: Party[Figure], count: int | None = None) -> None:
    """Run for the ship. Those who touch it go aboard, which with tracking off is all who are named.

    With a number, only so many go: the nearest, or with tracking off the rank and file.
    """
    ship, rank = _the_ship(play), rank_and_file_first(play)
    if count is not None:
        if not 1 <= count <= len(who.models):
            raise Refusal(f"{who.name} has {counted(len(who.models), 'model')}. Give a number from 1 to that, or none.")
        first = sorted(who.models, key=lambda f: (f.at.distance(ship.at) if play.state.tracked else 0, rank(f)))[:count]
        who = Party(called(play, first), tuple(first), whole=False)
    go_aboard(play, who, ship)


def go_aboard(play: ShockPlay, who: Party[Figure], ship: Figure) -> None:
    if any(play.side(figure) != MI or not profile(play, figure).move for figure in who.models):
        raise Refusal(f"{who.name} cannot board. Name M.I. on foot.")
    if not play.state.tracked:
        require_game_on(play)
        _seat(play, ship, who.models)
        return
    if not play.state.result:
        _embark(play, ship, who.models)
    rest = still_there(play, who.models)
    if rest and (len(rest) == len(who.models) or any(not (f.moved or f.planted) for f in rest)):
        party = Party(who.name, tuple(rest), who.whole)
        _run_for(play, ship, free_to_move(play, party, activate(play, party)))


def waiting_to_leave(play: ShockPlay) -> list[Figure]:
    ship = landed_ship(play)
    return [*aboard(play), *(f for f in on_foot(play) if in_contact(play, f, ship))] if ship else []


def lift_off(play: ShockPlay) -> None:
    ship = _the_ship(play)
    _embark(play, ship, on_foot(play))
    passengers = aboard(play)
    for passenger in passengers:
        take_off_table(play, passenger, EVACUATED, credit=MI)
    take_off_table(play, ship, FLOWN)
    play.rule(Ruling(verdict=f"The ship takes off with {len(passengers)} aboard.", rules=("boarding",)), "heading")


@command(Kind.ORDER, "takeoff", aliases=["take-off", "lift"], by=MI)
def takeoff(play: ShockPlay) -> None:
    """The ship leaves with all who are aboard or touching it. It makes one trip."""
    ship = _the_ship(play)
    activate(play, Party(ship.unit, (ship,), whole=True))
    if not waiting_to_leave(play):
        play.breach("Nobody is aboard, and the ship makes only one trip.", "boarding")
    lift_off(play)


def offer_take_off(play: ShockPlay) -> None:
    leaving = len(waiting_to_leave(play))
    behind = len(aboard(play)) + len(on_foot(play)) - leaving
    text = f"M.I.: does the ship go or stay? It would take {leaving} and leave {behind}."
    go = not behind or is_last_turn(play)
    if play.ask(choice_question(text, {"go": True, "stay": False}, "go" if go else "stay", owner=MI)):
        lift_off(play)
    else:
        play.say("The ship waits.")


def last_boarding(play: ShockPlay) -> None:
    """A ship that lands on the last turn gives everyone one more move to reach it."""
    ship = _the_ship(play)
    if play.state.tracked:
        _run_for_the_last_ship(play, ship)
    elif walking := sorted(on_foot(play), key=rank_and_file_first(play)):
        _seat(play, ship, play.ask(_who_reaches_it(play, walking)))
    if landed_ship(play):
        lift_off(play)


def _who_reaches_it(play: ShockPlay, walking: list[Figure]) -> Question[list[Figure]]:
    def read(answer: str) -> list[Figure]:
        if answer in ("all", "none"):
            return walking if answer == "all" else []
        return share_out(play, {"board": read_some(play, answer, walking)}, {"board": walking})["board"]

    units, move = list(dict.fromkeys(figure.unit for figure in walking)), inches(move_of(play, walking[0]))
    return Question(
        key="who reaches the ship",
        text=f"M.I.: the ship leaves after one more move. Measure {move} from its base: who reaches it?",
        examples=["all", " ".join(units[:2]), f"1 {units[0]}", "none"],
        read=read,
        default=list,
        passes_by_default=True,
        words=["all", "none", *units],
        owner=MI,
    )


def _run_for_the_last_ship(play: ShockPlay, ship: Figure) -> None:
    hull, gap = play.base(ship), play.book.rules.assault.gap
    near = [f for f in on_foot(play) if within(play.base(f).gap(hull), move_of(play, f) + gap)]

    def read(answer: str) -> list[Figure]:
        if answer in ("all", "none"):
            return near if answer == "all" else []
        named = models_named(play, answer)
        chosen = [figure for figure in on_foot(play) if figure.name in named]
        if len(chosen) < len(named):
            raise Refusal("Only M.I. on foot can board. Name them, or say all or none.")
        if far := [figure for figure in chosen if figure not in near and figure.unit not in {f.unit for f in near}]:
            play.breach(opening(f"{pointed_out(play, far)} cannot reach the ship in one move."), "last-boarding")
        for figure in chosen if play.forced else []:
            play.change(figure, at=hull.at.toward(figure.at, hull.radius + play.base(figure).radius))
        return chosen

    in_reach = pointed_out(play, near) if near else "nobody"
    question = Question(
        key="last boarding",
        text=f"M.I.: the ship leaves after one more move. Who runs for it? In reach: {in_reach}.",
        examples=["all", "none"],
        read=read,
        default=lambda: near,
        words=["all", "none", *dict.fromkeys(figure.unit for figure in near)],
        owner=MI,
    )
    runners = play.ask(question) if on_foot(play) else []
    _embark(play, ship, runners)
    for unit in dict.fromkeys(figure.unit for figure in runners):
        if (squad := still_there(play, (f for f in runners if f.unit == unit))) and landed_ship(play):
            _run_for(play, ship, squad)
