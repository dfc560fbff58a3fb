"""Drawing chits for hits, from the program's pot or a real one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, groupby, islice

from referee.chance.chits import Chit
from referee.common.errors import Malformed, Refusal
from referee.common.wording import listed
from referee.engine.audience import UMPIRE
from referee.engine.parties import side_title
from referee.engine.questions import Question
from referee.engine.rulings import Mark, Modifier, Ruling, Tone, mark
from referee.mechanics.declared_results import Declared, any_hit
from referee.rules.dirtside.combat.casualties import loss_marks, summary
from referee.rules.dirtside.combat.damage import Draw, Harm, harm_of
from referee.rules.dirtside.combat.declared_results import HitResult, declared_result, sample_result
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import announce_first, in_sight, in_turn
from referee.rules.dirtside.units.elements import profile
from referee.rules.dirtside.vocabulary import BREAK_OFF, OUTCOMES

_SAMPLE = ("r3", "y1", "g0", "boom", "r1")

Draws = list[Sequence[Chit]]


@dataclass(frozen=True, slots=True)
class Hit:
    target: Element
    draw: Draw
    firer: Element | None = None


def announce_harms(play: DirtPlay, ruling: Ruling, outcome: HitResult) -> None:
    """Gives who is hurt and then the attack's ruling, with the chits that were drawn and a mark on each victim."""
    modifiers, marks = (*ruling.modifiers, *outcome.working), (*ruling.marks, *loss_marks(outcome.harms))
    tone: Tone = "loss" if any(harm.kill for _, harm in outcome.harms) else "plain"
    firers = f" Systems down on the firer: {in_sight(play, outcome.backfired)}." if outcome.backfired else ""
    verdict = f"{summary(play, outcome.harms)}{firers}\n{ruling.verdict}"
    announce_first(play, ruling.but(verdict=verdict, modifiers=modifiers, marks=marks), tone=tone)
    play.change_all(outcome.backfired, systems_down=True)


def draw_chits(
    play: DirtPlay,
    what: str,
    hits: Sequence[Hit],
    side: str,
    *,
    is_fight: bool = False,
    then: str = "",
    area: Sequence[Mark] = (),
) -> HitResult:
    """One question for them all, which `side` answers. It takes their chits a few hits at a time, or a result.

    In a close assault, that side's own dead are declared with `lose`. `then` tells of the tests that will follow.
    `area` is the template that they are under, for the map.
    """
    draws: Draws = []
    while left := hits[len(draws) :]:
        so_far = _outcome(play, hits[: len(draws)], draws)
        dead = {element.name for element, harm in so_far.harms if harm.kill}
        question = _question(play, what, left, dead, side, is_fight=is_fight, then=then)
        answer = play.ask(replace(question, marks=[*area, *_marks(left)]))
        if isinstance(answer, HitResult):
            harms = [*so_far.harms, *answer.harms]
            return replace(answer, harms=harms, working=so_far.working, backfired=so_far.backfired)
        draws += answer
    return _outcome(play, hits, draws)


def _marks(hits: Sequence[Hit]) -> list[Mark]:
    """Who has been hit, and by whom."""
    lines = (mark("sight", hit.firer.at, hit.target.at) for hit in hits if hit.firer)
    return [*lines, *(mark("victim", hit.target.at, label=hit.target.name) for hit in hits)]


def _question(
    play: DirtPlay, what: str, hits: Sequence[Hit], dead: Collection[str], side: str, *, is_fight: bool, then: str
) -> Question[Draws | HitResult]:
    pot = play.book.rules.chits.pot
    targets = list({hit.target.name: hit.target for hit in hits if hit.target.name not in dead}.values())
    own = [element for element in targets if is_fight and play.side(element) == side]
    theirs = [element for element in targets if element not in own]

    def read(answer: str) -> Draws | HitResult:
        if is_fight and answer in BREAK_OFF:
            return HitResult(broken_off=True)
        if declared := OUTCOMES.read_answer(play, answer):
            if hits[0].draw.structure:
                return declared_on_building(declared, hits[0].target)
            return declared_result(play, declared, theirs, own)
        return _read_draws(play, hits, answer, dead)

    alike = ((draw, [hit.target for hit in some]) for draw, some in groupby(hits, key=lambda hit: hit.draw))
    lines = [f"{side_title(play, side)} to draw: {what}. Give the result, or the chits in this order."]
    lines += [f"  For {_each_hit(play, struck, draw)}: {draw.in_words}." for draw, struck in alike]
    # A real pot with the program's dice is the umpire's: a bot that owned the question would draw for itself.
    real_pot = None if play.table_dice else False
    rolled = {"as-dice": None, "program": True, "table": real_pot}[play.state.options["chits"]]
    result = sample_result(play, theirs, own)
    chits = ", ".join(" ".join(islice(cycle(_SAMPLE), hit.draw.chits)) for hit in hits[:2])
    return Question(
        key=f"chits {listed(f'{hit.target.name} {hit.draw}' for hit in hits)}",
        text="\n".join([*lines, then] if then else lines),
        examples=[f"{result} all pass" if then else result, "miss", chits, *(BREAK_OFF[:1] if is_fight else ())],
        read=read,
        default=lambda: [pot.draw(play.streams, hit.draw.chits) for hit in hits],
        rolled=rolled,
        # Shells that also fall on a building do not hold the game up: the next order has the program draw.
        passing="" if hits[0].draw.structure and not hits[0].firer else None,
        words=[*OUTCOMES.words, *(BREAK_OFF if is_fight else ())],
        owner=UMPIRE if rolled is False else side,
    )


def declared_on_building(declared: Declared, building: Element) -> HitResult:
    if any(tally.named or (tally.count and outcome != "kill") for outcome, tally in declared.items()):
        raise Refusal("A building is ruined or unharmed. Say kill 1 or miss.")
    return HitResult([(building, Harm(kill=any_hit(declared)))], is_declared=True)


def _each_hit(play: DirtPlay, struck: Sequence[Element], draw: Draw) -> str:
    if draw.structure:
        return f"each of {len(struck)} hits on {struck[0].name}" if struck[1:] else struck[0].name
    different = len({element.name for element in struck})
    if different < len(struck):
        return f"each of {len(struck)} hits on {in_turn(play, struck)}"
    return f"each of {in_turn(play, struck)}" if struck[1:] else in_sight(play, struck)


def _read_draws(play: DirtPlay, hits: Sequence[Hit], answer: str, already_dead: Collection[str]) -> Draws:
    """For the first hits, in order. Those on a target that is already dead may be left out."""
    pot = play.book.rules.chits.pot
    groups = [pot.read(text) for text in re.split("[,/]", answer)]
    left = [chit for group in groups for chit in group]
    wanted, dead = sum(hit.draw.chits for hit in hits), set(already_dead)
    draws: Draws = []
    complete = len(left) == wanted
    for hit in hits:
        count = hit.draw.chits if complete or hit.target.name not in dead else 0
        if len(left) < count:
            break
        drawn, left = left[:count], left[count:]
        pot.require(drawn)
        draws.append(drawn)
        if harm_of(hit.draw, drawn).kill:
            dead.add(hit.target.name)
    if left or not draws or (len(groups) > 1 and groups != [drawn for drawn in draws if drawn]):
        sizes = listed(str(hit.draw.chits) for hit in hits[:8])
        raise Malformed(f"Those are not draws of {sizes} chits. Give each hit's in order, or a result such as kill 1.")
    return draws


def _outcome(play: DirtPlay, hits: Sequence[Hit], draws: Draws) -> HitResult:
    outcome, dead = HitResult(), set[str]()
    for hit, drawn in zip(hits, draws, strict=True):
        if hit.target.name in dead:
            outcome.working.append(Modifier(who=hit.target.name, effect="already dead: a hit is lost", rule="chits"))
            continue
        harm = harm_of(hit.draw, drawn)
        outcome.harms.append((hit.target, harm))
        effect = f"{hit.draw}: {' '.join(map(str, drawn))} = {hit.draw.total(drawn):g}, {harm}"
        outcome.working.append(Modifier(who=hit.target.name, effect=effect, rule="chits"))
        if harm.kill:
            dead.add(hit.target.name)
        if harm.firer_down and hit.firer and not profile(play, hit.firer).fires_as_infantry:
            outcome.backfired.append(hit.firer)
    return outcome
