"""Cruise missiles: the flight, and interception."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from referee.chance.dice import Pool, Throw
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed, quoted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import side_title
from referee.engine.questions import Question, rolls_question
from referee.engine.rulings import Ruling, rolled
from referee.engine.speech import announce, opening
from referee.geometry.hexes import Hex
from referee.rules.ogre.asking import Event, die_question, in_parts, put_to, read_by, thrown
from referee.rules.ogre.book import GUN
from referee.rules.ogre.combat.attacks import Gun, guns_name, why_cannot_fire
from referee.rules.ogre.combat.blasts import explode
from referee.rules.ogre.combat.damage import award
from referee.rules.ogre.combat.resolution import spend
from referee.rules.ogre.state import Loss, OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import label, marked, pointed_out, rolls_in_words
from referee.rules.ogre.units.pieces import is_infantry
from referee.rules.ogre.units.positions import apart
from referee.rules.ogre.units.record_sheets import cruise_missile_of, weapon_of, weapons
from referee.rules.ogre.vocabulary import GUNS, WORDS, read_guns

_MISS, _HIT = "miss", "hit"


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
    flight = counted(len(route) - 1, "hex", "hexes")
    verdict = f"{opening(pointed_out(play, [crawler]))} launches at {goal}, a flight of {flight}."
    play.rule(Ruling(verdict=verdict, rules=("cruise-missiles",), marks=(marked(play, "path", *route),)))
    _fly(play, play.side(crawler), route, play.book.weapons[missile].points)


def _fly(play: OgrePlay, side: str, route: Sequence[Hex], points: int) -> None:
    with Event(play) as event:
        hit = _intercept(play, event, side, route)
    if not hit:
        explode(play, side, route[-1], lambda piece: side)
        return
    hex, taker, needs = route[hit.flown], play.side(hit.gun.piece), play.book.rules.cruise_missiles.explodes
    award(play, taker, points, "cruise missile shot down")
    purpose, outcomes = f"the missile that was hit. It explodes on {needs}", {"explodes": needs, "falls": needs - 1}
    die = play.ask(die_question(play, side, "The missile that was hit", purpose, 1, outcomes))
    fate, dice = "explodes" if die.total >= needs else "falls harmlessly", thrown(die)
    verdict = f"The missile {fate} in {hex}{rolls_in_words(each.total for each in dice)}."
    announce(play, Ruling(verdict=verdict, rules=("cruise-missiles", "points"), rolls=dice))
    if die.total >= needs:
        explode(play, side, hex, lambda piece: side if play.side(piece) == taker else taker)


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


def _intercept(play: OgrePlay, event: Event, side: str, route: Sequence[Hex]) -> _Interception | None:
    tries = sorted(_interceptions(play, side, route), key=lambda each: each.flown)
    chosen = event.ask(_who_tries(play, tries)) if tries else []
    salvoes = [list(group) for _, group in groupby(chosen, lambda each: each.flown)]
    for number, here in enumerate(salvoes):
        hex, names = route[here[0].flown], [each.gun.name for each in here]
        throws = _ask_for_salvo(play, event, route, salvoes[number:])
        hits = [n for n, each in enumerate(here) if throws[n].hits(each)]
        fired = here[: hits[0] + 1] if hits else here
        spend(play, [each.gun for each in fired if each.gun.stats(play).is_missile], free=True)
        outcome = f"{names[hits[0]]} hits the missile" if hits else f"no hit from {listed(dict.fromkeys(names))}"
        dice = ((f"{names[n]}, needing {each.needs}", throws[n].throw) for n, each in enumerate(fired))
        rolls = tuple(rolled(what, Pool(2), throw) for what, throw in dice if throw)
        ruling = Ruling(verdict=f"At {hex}: {outcome}.", rules=("cruise-missiles",), rolls=rolls)
        if hits:
            announce(play, ruling)
            event.forget()
            return here[hits[0]]
        play.rule(ruling)
    return None


class _Try(NamedTuple):
    """The dice of one interception, or just whether it hit."""

    throw: Throw | None = None
    is_called_a_hit: bool = False

    def hits(self, interception: _Interception) -> bool:
        return self.throw.total >= interception.needs if self.throw else self.is_called_a_hit


def _ask_for_salvo(
    play: OgrePlay, event: Event, route: Sequence[Hex], salvoes: Sequence[Sequence[_Interception]]
) -> list[_Try]:
    """For those that fire at the next hex. The answer may settle the later ones too."""
    here = salvoes[0]
    needing = [", ".join(f"{guns_name(play, [each.gun])} needs {each.needs}" for each in some) for some in salvoes]
    dice = rolls_question(play.streams, f"At {route[here[0].flown]}, {needing[0]}", [Pool(2)] * len(here))

    def hitter(answer: str, salvo: Sequence[_Interception]) -> _Interception | None:
        name = answer.removeprefix(f"{_HIT} ").removesuffix(f" {_HIT}")
        return next((each for each in salvo if name in (each.gun.name, each.gun.piece.unit, each.gun.piece.name)), None)

    def split(answer: str) -> list[str]:
        if answer in ("none", f"all {_MISS}"):
            return [_MISS for _ in salvoes]
        later = next((number for number, salvo in enumerate(salvoes) if hitter(answer, salvo)), 0)
        return [*(_MISS for _ in range(later)), *in_parts(answer)]

    def read(answer: str) -> list[_Try]:
        if answer == _MISS or hitter(answer, here):
            return [_Try(is_called_a_hit=each is hitter(answer, here)) for each in here]
        return [_Try(throw) for throw in dice.read(answer)]

    examples, words = [*dice.examples, "none", f"{_HIT} {here[0].gun.name}"], ["none", _MISS, _HIT]
    question = read_by(dice, read, lambda: [_Try(throw) for throw in dice.default()], examples=examples, words=words)
    each = "; ".join(f"at {route[some[0].flown]}, {needs}" for some, needs in zip(salvoes, needing, strict=True))
    instruction = f"2 dice for each shot at the missile, until one hits: {each}. Or say who hits."
    return event.ask(put_to(play, play.side(here[0].gun.piece), question, instruction), split)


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
        text=(
            f"{side_title(play, play.side(pieces[0]))}: {pointed_out(play, pieces)} can try to shoot the missile down. "
            "Who does? (guns leaves out Ogres' missiles)"
        ),
        examples=["guns", "all", (guns or tries)[0].gun.name, "pass"],
        read=read,
        default=lambda: guns,
        passing="guns",
        words=["guns", "all", "pass", *(piece.unit for piece in pieces)],
        owner=play.side(pieces[0]),
    )
