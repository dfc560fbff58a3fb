"""Drawing chits for hits, from the program's pot or a real one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, groupby, islice

from referee.chance.chits import Chit
from referee.common.errors import Malformed
from referee.common.wording import counted, listed
from referee.engine.parties import names
from referee.engine.questions import Question
from referee.engine.rulings import Modifier, Ruling, Tone
from referee.rules.dirtside.combat.casualties import loss_marks, summary
from referee.rules.dirtside.combat.damage import Draw, Harm, harm_of
from referee.rules.dirtside.combat.declared_results import declared_harms, sample_result
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.units.elements import profile
from referee.rules.dirtside.vocabulary import OUTCOMES

_SAMPLE = ("r3", "y1", "g0", "boom", "r1")


@dataclass(frozen=True, slots=True)
class Hit:
    target: Element
    draw: Draw
    firer: Element | None = None


@dataclass
class HitResult:
    harms: list[tuple[Element, Harm]] = field(default_factory=list)
    working: list[Modifier] = field(default_factory=list)
    backfired: list[Element] = field(default_factory=list)
    """Firers whose systems have gone down."""

    def text(self, play: DirtPlay) -> str:
        firers = f" Systems down on the firer: {names(self.backfired)}." if self.backfired else ""
        return f"{summary(play, self.harms)}.{firers}"


def announce_harms(play: DirtPlay, ruling: Ruling, outcome: HitResult) -> None:
    """Gives an attack's ruling, with the chits that were drawn and a mark on each element that was hurt."""
    modifiers, marks = (*ruling.modifiers, *outcome.working), (*ruling.marks, *loss_marks(outcome.harms))
    tone: Tone = "loss" if any(harm.kill for _, harm in outcome.harms) else "plain"
    announce(play, ruling.but(modifiers=modifiers, marks=marks), tone=tone)
    play.change_all(outcome.backfired, systems_down=True)


def draw_chits(play: DirtPlay, what: str, hits: Sequence[Hit], *, attacker: str = "") -> HitResult:
    """One question for them all. In a close assault, `attacker` is the side whose dead are declared with `lose`."""
    if not hits:
        return HitResult()
    pot = play.book.rules.chits.pot
    targets = list({hit.target.name: hit.target for hit in hits}.values())
    own = [element for element in targets if play.side(element) == attacker]
    theirs = [element for element in targets if play.side(element) != attacker]

    def read(answer: str) -> HitResult:
        if declared := OUTCOMES.read_answer(play, answer):
            return HitResult(declared_harms(play, declared, theirs, own))
        return _outcome(play, hits, _read_draws(play, hits, answer))

    alike = ((draw, [hit.target.name for hit in some]) for draw, some in groupby(hits, key=lambda hit: hit.draw))
    each = "; ".join(f"{listed(on) if len(on) <= 6 else counted(len(on), 'element')}: {draw}" for draw, on in alike)
    sample = ", ".join(" ".join(islice(cycle(_SAMPLE), hit.draw.chits)) for hit in hits[:2])
    question = Question(
        key=f"chits {listed(f'{hit.target.name} {hit.draw}' for hit in hits)}",
        text=f"{what}: draw for {each}.",
        examples=[sample_result(play, theirs, own), "miss", *([sample] if len(hits) <= 2 else [])],
        read=read,
        default=lambda: _outcome(play, hits, [pot.draw(play.streams, hit.draw.chits) for hit in hits]),
        rolled={"as-dice": None, "program": True, "table": False}[play.state.options["chits"]],
        words=OUTCOMES.words,
    )
    return play.ask(question)


def _read_draws(play: DirtPlay, hits: Sequence[Hit], answer: str) -> list[Sequence[Chit]]:
    """In the order of the hits. Those on a target that is already dead may be left out."""
    pot = play.book.rules.chits.pot
    groups = [pot.read(text) for text in re.split("[,/]", answer)]
    left = [chit for group in groups for chit in group]
    wanted, dead = sum(hit.draw.chits for hit in hits), set[str]()
    draws: list[Sequence[Chit]] = []
    complete = len(left) == wanted
    for hit in hits:
        count = hit.draw.chits if complete or hit.target.name not in dead else 0
        drawn, left = left[:count], left[count:]
        if len(drawn) < count:
            break
        pot.require(drawn)
        draws.append(drawn)
        if harm_of(hit.draw, drawn).kill:
            dead.add(hit.target.name)
    if left or len(draws) < len(hits) or (len(groups) > 1 and groups != [drawn for drawn in draws if drawn]):
        sizes = listed(str(hit.draw.chits) for hit in hits[:8])
        raise Malformed(f"Those are not draws of {sizes} chits. Give each hit's in order, or a result such as kill 1.")
    return draws


def _outcome(play: DirtPlay, hits: Sequence[Hit], draws: Sequence[Sequence[Chit]]) -> HitResult:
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
