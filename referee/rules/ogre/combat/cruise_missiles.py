"""Cruise missiles: the flight, interception and the blast."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from referee.chance.dice import Pool
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed, quoted
from referee.engine.builtin.hex_layout import CLEAR, repaint
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.questions import Question, rolls_question
from referee.engine.rulings import Ruling, rolled
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import CRATER, GUN, RUBBLE
from referee.rules.ogre.combat.attacks import Gun, guns_name, is_submerged, why_cannot_fire
from referee.rules.ogre.combat.damage import Blow, Target, award, blows_on_parts, destroy, loss_marks, roll_blows
from referee.rules.ogre.combat.resolution import spend
from referee.rules.ogre.combat.results_table import X, at_column, roll, roll_attacks
from referee.rules.ogre.exercise_t.command_post import standing_post
from referee.rules.ogre.state import Loss, OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import blast_mark, label, marked
from referee.rules.ogre.units.pieces import is_in_a_boat, is_infantry, is_ogre, profile
from referee.rules.ogre.units.positions import apart, terrain_rule
from referee.rules.ogre.units.record_sheets import cruise_missile_of, weapon_of, weapons
from referee.rules.ogre.vocabulary import GUNS, WORDS, read_guns

Credit = Callable[[Piece], str]


class _Interception(NamedTuple):
    """One shot at a missile, when it has flown so many hexes."""

    flown: int
    gun: Gun
    needs: int


@command(
    Kind.ORDER,
    "launch WHO goal:HEX [via hexes:HEX...]",
    examples=["launch c1 1211", "launch c1 1211 via 0405 1005"],
    slots=WORDS,
)
def launch(play: OgrePlay, who: Sequence[Piece], goal: Hex, hexes: Sequence[Hex] = ()) -> None:
    """Fire a crawler's cruise missile at any hex. It flies straight, or by way of the hexes after `via`."""
    if len({piece.unit for piece in who}) > 1:
        raise Refusal("Each cruise missile is settled before the next is launched. Name one crawler.")
    phases.begin(play, who, "fire")
    crawler, rule, grid = play.latest(who[0]), play.book.rules.cruise_missiles, play.board.grid
    missile = cruise_missile_of(play, crawler)
    if not missile or not crawler.hex:
        raise Refusal(f"{crawler.unit} has no cruise missile to launch. Name a loaded crawler on the map.")
    if reason := why_cannot_fire(play, crawler):
        play.breach(f"{crawler.unit} {reason}.", "cruise-missiles")
    route = [crawler.hex, *(hex for leg in pairwise([crawler.hex, *hexes, goal]) for hex in grid.line(*leg)[1:])]
    if near := [hex for hex in route[1:] for blast in play.state.blasts if apart(play, hex, blast) <= rule.fratricide]:
        verdict = f"It would fly over {near[-1]}, within {rule.fratricide} hexes of this turn's earlier blast."
        play.breach(verdict, "cruise-missiles", cure="Aim elsewhere or go round with via")
    play.change(crawler, losses=(*crawler.losses, Loss(part=missile, count=1)))
    verdict = f"{crawler.unit} launches at {goal}, a flight of {counted(len(route) - 1, 'hex', 'hexes')}."
    play.rule(Ruling(verdict=verdict, rules=("cruise-missiles",), marks=(marked(play, "path", *route),)))
    _fly(play, play.side(crawler), route, play.book.weapons[missile].points)


def _fly(play: OgrePlay, side: str, route: Sequence[Hex], points: int) -> None:
    if not (hit := _intercept(play, side, route)):
        explode(play, route[-1], lambda piece: side)
        return
    hex, taker = route[hit.flown], play.side(hit.gun.piece)
    award(play, taker, points, "cruise missile shot down")
    die = roll(play, "The missile that was hit")
    bursts = die.total >= play.book.rules.cruise_missiles.explodes
    verdict = f"The missile rolls {die.total}, and {'explodes' if bursts else 'falls harmlessly'} in {hex}."
    play.rule(Ruling(verdict=verdict, rules=("cruise-missiles", "points"), rolls=(die,)))
    if bursts:
        explode(play, hex, lambda piece: side if play.side(piece) == taker else taker)


def _interceptions(play: OgrePlay, side: str, route: Sequence[Hex]) -> Iterator[_Interception]:
    """Each fires from the first hex at which it has its best chance."""
    rule = play.book.rules.cruise_missiles
    bonuses = [sum(flown > beyond for beyond in rule.bonus_beyond) for flown in range(len(route))]
    for piece in (
        p for p in play.state.on_table() if play.side(p) != side and not why_cannot_fire(play, p.but(idle=False))
    ):
        for name, count in weapons(play, piece).items():
            weapon = weapon_of(play, piece, name)
            heavy = is_infantry(play, piece) or weapon.attack >= rule.heavy_from
            needs = (rule.heavy_needs if heavy else rule.light_needs) if name == GUN else weapon.intercepts
            in_range = [at for at in range(1, len(route)) if apart(play, piece.hex, route[at]) <= weapon.range]
            if needs and in_range:
                flown = max(in_range, key=bonuses.__getitem__)
                yield from [_Interception(flown, Gun(piece, name), needs - bonuses[flown])] * count


def _intercept(play: OgrePlay, side: str, route: Sequence[Hex]) -> _Interception | None:
    tries = sorted(_interceptions(play, side, route), key=lambda each: each.flown)
    for flown, group in groupby(play.ask(_who_tries(play, tries)) if tries else (), lambda each: each.flown):
        here, pool = list(group), Pool(2)
        names = [guns_name(play, [each.gun]) for each in here]
        needing = ", ".join(f"{name} needs {each.needs}" for name, each in zip(names, here, strict=True))
        throws = play.ask(rolls_question(play.streams, f"At {route[flown]}, {needing}", [pool] * len(here)))
        hits = [number for number, each in enumerate(here) if throws[number].total >= each.needs]
        fired = here[: hits[0] + 1] if hits else here
        spend(play, [each.gun for each in fired if each.gun.stats(play).is_missile], free=True)
        outcome = f"{names[hits[0]]} hits the missile" if hits else f"no hit from {listed(dict.fromkeys(names))}"
        rolls = (rolled(f"{names[n]}, needing {each.needs}", pool, throws[n]) for n, each in enumerate(fired))
        play.rule(Ruling(verdict=f"At {route[flown]}: {outcome}.", rules=("cruise-missiles",), rolls=tuple(rolls)))
        if hits:
            return here[hits[0]]
    return None


def _who_tries(play: OgrePlay, tries: Sequence[_Interception]) -> Question[list[_Interception]]:
    guns = [each for each in tries if not each.gun.stats(play).is_missile]
    pieces = [each.gun.piece for each in tries]

    def read(answer: str) -> list[_Interception]:
        if answer in (plain := {"all": list(tries), "guns": guns, "pass": list[_Interception]()}):
            return plain[answer]
        if not re.fullmatch(GUNS, who := re.sub(r"[\s,]+", ",", answer)):
            raise Malformed(f"{quoted(answer)} names no units. Say guns, all, pass, or some of them: {pieces[0].unit}")
        named = {(piece.name, pick.part) for pick in read_guns(play, who) for piece in pick.pieces}
        # A unit that is named with no weapon fires its guns, and keeps its missiles.
        named |= {(each.gun.piece.name, each.gun.weapon) for each in guns if (each.gun.piece.name, "") in named}
        if not (chosen := [each for each in tries if (each.gun.piece.name, each.gun.weapon) in named]):
            raise Refusal(f"None of those has it in range. Choose among {label(play, pieces)}.")
        return chosen

    return Question(
        key=f"intercept {label(play, pieces)}",
        text=f"{label(play, pieces)} can try to shoot it down. Who does? (guns leaves out Ogres' missiles)",
        examples=["guns", "all", pieces[0].unit, "pass"],
        read=read,
        default=lambda: guns,
        passing="guns",
        words=["guns", "all", "pass", *(piece.unit for piece in pieces)],
        owner=play.side(pieces[0]),
    )


def column_for(play: OgrePlay, piece: Piece, hex: Hex) -> str:
    """The odds of a blast there on this piece, or on each of its parts. Empty if it is out of reach."""
    rule, kind, terrain = play.book.rules.cruise_missiles, profile(play, piece), terrain_rule(play, piece.hex)
    on_foot = kind.kind == "infantry"
    cover = terrain.infantry_blast_cover if on_foot else 0
    if not cover and (not terrain.drowns or is_submerged(play, piece)):
        cover = terrain.blast_cover
    if on_foot or kind.kind == "ogre":
        row = rule.squads if on_foot else rule.parts
    elif not kind.defence or kind.mobility == "hover":
        row = rule.soft
    else:
        row = rule.armour[min(kind.defence, len(rule.armour)) - 1]
    return next(iter(row[apart(play, hex, piece.hex) + cover - 1 :]), "")


def exposed(play: OgrePlay) -> list[Piece]:
    return [piece for piece in play.state.on_table() if piece.hex and not is_in_a_boat(play, piece)]


def explode(play: OgrePlay, hex: Hex, credit: Credit) -> None:
    rule, doomed = play.book.rules.cruise_missiles, [piece for piece in exposed(play) if piece.hex == hex]
    lost = f": {label(play, doomed)} destroyed" if doomed else ""
    for piece in doomed:
        destroy(play, [piece], credit(piece))
    play.update(blasts=(*play.state.blasts, hex))
    marks = (blast_mark(play, hex, len(rule.soft)), *loss_marks(play, doomed))
    play.rule(Ruling(verdict=f"It explodes in {hex}{lost}.", rules=("cruise-missiles",), marks=marks), "loss")
    blows: list[Blow] = []
    for piece in sorted(exposed(play), key=lambda piece: apart(play, hex, piece.hex)):
        if column := column_for(play, piece, hex):
            odds = at_column(play.book, column)
            whole = [Blow(Target((piece,)), odds)]
            blows += blows_on_parts(play, piece, odds, rule.tread_group) if is_ogre(play, piece) else whole
    roll_blows(play, "The blast", blows, credit, "cruise-missiles")
    _scorch(play, hex)


def _scorch(play: OgrePlay, centre: Hex) -> None:
    """What the blast does to terrain and roads. Exercise T's command post and its hex are never harmed."""
    board, rule, spared = play.board, play.book.rules.cruise_missiles, standing_post(play)
    paved = {hex for side in board.routes for hex in side.split("/")}
    rings = {
        hex: apart(play, centre, hex)
        for hex in board.grid.within(centre, len(rule.fires))
        if hex not in (centre, spared)
    }
    fires = {hex: rule.fires[ring - 1] for hex, ring in rings.items() if terrain_rule(play, hex).burns}
    roads = {hex: rule.parts[ring - 1] for hex, ring in rings.items() if hex in paved and ring <= len(rule.parts)}
    places = [*(f"{board.terrain[hex]} {hex}" for hex in fires), *(f"road {hex}" for hex in roads)]
    odds = [at_column(play.book, column) for column in (*fires.values(), *roads.values())]
    live = ", ".join(f"{place} at {each}" for place, each in zip(places, odds, strict=True) if not each.is_certain)
    hit = [outcome.result == X for outcome in roll_attacks(play, f"The blast on {live}", odds)]
    burnt = [hex for hex, struck in zip(fires, hit, strict=False) if struck]
    cut = [hex for hex, struck in zip(roads, hit[len(fires) :], strict=True) if struck]
    if centre in paved and centre != spared:
        cut.append(centre)
    craters = [] if centre == spared or terrain_rule(play, centre).drowns else [centre]
    if burnt:
        repaint(play, "terrain", RUBBLE, burnt)
    if craters:
        repaint(play, "terrain", CRATER, craters)
    repaint(play, "routes", CLEAR, [side for side in board.routes if set(side.split("/")) & set(cut)])
    left = {"a crater": craters, "rubble": burnt, "roads cut": cut}
    if changes := [f"{what} in {' '.join(hexes)}" for what, hexes in left.items() if hexes]:
        play.rule(Ruling(verdict=f"It leaves {'; '.join(changes)}.", rules=("cruise-missiles",)))
