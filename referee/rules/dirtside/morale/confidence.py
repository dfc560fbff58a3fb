"""Confidence and reaction tests, and what follows from losses."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from referee.chance.dice import D6, Pool, Throw
from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine import speech
from referee.engine.audience import PUBLIC
from referee.engine.merged import ask_together
from referee.engine.questions import Question
from referee.engine.rulings import Modifier, Ruling
from referee.engine.speech import opening, unit_named
from referee.engine.state import REMOVED
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.state import KILLED, LEVELS, LOST, ROUTED, DirtPlay, DirtState, Element
from referee.rules.dirtside.underground.knowledge import in_sight, unit_does
from referee.rules.dirtside.units.elements import change_unit, leader_of, profile
from referee.rules.dirtside.units.rolls import against, shown, unit_audience, unit_roll
from referee.rules.dirtside.vocabulary import failed_units

Causes = Mapping[str, int]
"""Reasons for a test, with their threats. Only the highest counts."""


def quality_die(play: DirtPlay, unit: str) -> Pool:
    force = play.state.units[unit]
    quality = play.state.options["bug-quality"] if force.side == BUGS else force.quality
    return Pool(1, getattr(play.book.rules.quality, quality))


@dataclass(frozen=True)
class Nerve:
    """A confidence or a reaction test that a unit is to take."""

    unit: str
    kind: str
    cause: str
    threat: int
    pool: Pool
    target: int

    @classmethod
    def of(cls, play: DirtPlay, unit: str, kind: str, causes: Causes) -> Self:
        cause, threat = max(causes.items(), key=lambda item: item[1])
        return cls(unit, kind, cause, threat, quality_die(play, unit), play.state.units[unit].leadership + threat)

    def question(self, play: DirtPlay) -> Question[Throw]:
        key = f"{self.kind.title()} test for {self.unit} ({self.cause})"
        text = (
            f"{self.kind} test for {unit_named(play, self.unit)} ({self.cause}). "
            f"Roll {self.pool.in_words}, and beat {self.target}."
        )
        outcomes = {"pass": self.target + 1, "fail": self.target}
        if self.kind == "confidence" and self.target > 1:
            text += f" {self.target // 2} or less fails badly."
            outcomes["fail badly"] = self.target // 2
        return unit_roll(play, self.unit, key, text, self.pool, outcomes)

    def declared(self, failed: Collection[str]) -> Throw:
        return Throw(self.target if self.unit in failed else self.target + 1)

    def settle(self, play: DirtPlay, throw: Throw, failure: str = "") -> bool:
        """Returns whether it has passed. `failure` says what comes of a failed reaction test."""
        passed, rules = throw.total > self.target, (self.kind, "quality")
        if self.kind == "confidence":
            outcome = self._lose_confidence(play, 0 if passed else 2 if 2 * throw.total <= self.target else 1)
        else:
            outcome = f"{unit_named(play, self.unit)} {'passed' if passed else f'failed, so {failure}'}"
        working = f"leadership {self.target - self.threat}, and threat +{self.threat} for {self.cause}"
        test = f"{self.kind.title()} test ({self.cause}): {against(throw, self.target)}."
        ruling = Ruling(
            verdict=f"{outcome}. {test}",
            rules=(*rules, "nerve") if self.kind == "confidence" else rules,
            modifiers=(Modifier(who=self.unit, effect=working, rule=self.kind),),
            rolls=shown(f"{self.unit}'s quality", self.pool, throw),
        )
        if passed:
            play.rule(ruling, audience=unit_audience(play, self.unit))
        else:
            speech.announce(play, ruling, "warning", unit_audience(play, self.unit))
        return passed

    def _lose_confidence(self, play: DirtPlay, levels: int) -> str:
        level = min((was := play.state.units[self.unit].confidence) + levels, ROUTED)
        change_unit(play, self.unit, confidence=level)
        verbs = ("falls to", "fall to") if level > was else ("is still", "are still")
        return f"{unit_does(play, self.unit, *verbs)} {LEVELS[level].title()}"


def reaction_test(play: DirtPlay, unit: str, causes: Causes, failure: str) -> bool:
    test = Nerve.of(play, unit, "reaction", causes)
    return test.settle(play, play.ask(test.question(play)), failure)


def has_morale(play: DirtPlay, unit: str) -> bool:
    return any(profile(play, element).morale != "none" for element in play.state.on_table(unit))


def confidence_test(play: DirtPlay, unit: str, causes: Causes, failed: Collection[str] | None = None) -> bool:
    """Whether the unit holds. One that has no confidence to lose always does. With `failed`, nothing is asked."""
    if not has_morale(play, unit):
        return True
    test = Nerve.of(play, unit, "confidence", causes)
    return test.settle(play, play.ask(test.question(play)) if failed is None else test.declared(failed))


def strength(state: DirtState, unit: str) -> list[Element]:
    """All that it has had, less any that were taken off as a correction."""
    return [e for e in state.models.values() if e.unit == unit and not (e.fate and e.fate.how == REMOVED)]


def casualties(state: DirtState, unit: str) -> set[str]:
    return {e.name for e in strength(state, unit) if e.damaged or (e.fate and e.fate.how in (KILLED, LOST))}


def leader_fell(play: DirtPlay, before: DirtState, unit: str) -> bool:
    return bool(play.latest(leader_of(play, before.on_table(unit))).fate)


def take_tests_after_losses(
    play: DirtPlay,
    before: DirtState,
    *,
    also: Mapping[str, Causes] | None = None,
    skip: Collection[str] = (),
    failed: Collection[str] | None = None,
) -> None:
    """After an attack, each unit that it hurt takes one test, and all are asked for together.

    `also` gives some units other causes. `failed` names those that failed, if the attack's result has said.
    """
    units = [name for name, force in before.units.items() if force.side != BUGS and before.on_table(name)]
    rolls: list[tuple[str, Question[Throw], Nerve | None]] = []
    for unit in (unit for unit in units if has_morale(play, unit)):
        causes = {**casualty_causes(play, before, unit), **(also or {}).get(unit, {})}
        if causes and unit not in skip:
            test = Nerve.of(play, unit, "confidence", causes)
            rolls.append((unit, test.question(play), test))
        if leader_fell(play, before, unit):
            rolls.append((unit, _successor_question(play, unit), None))
    throws = _throws(play, [(question, test) for _, question, test in rolls], failed)
    for unit in units:
        if not play.state.on_table(unit) and before.units[unit].headquarters:
            _command_is_lost(play, unit)
        for (whose, _, nerve), throw in zip(rolls, throws, strict=True):
            if whose == unit and nerve:
                nerve.settle(play, throw)
            elif whose == unit:
                _find_a_successor(play, unit, throw)


def _throws(
    play: DirtPlay, rolls: Sequence[tuple[Question[Throw], Nerve | None]], failed: Collection[str] | None
) -> list[Throw]:
    """When the tests are given by their outcome, the program rolls for any new leader."""

    def declared(count: int, failed: Collection[str]) -> list[Throw]:
        return [test.declared(failed) if test else question.default() for question, test in rolls[-count:]]

    def outcome(answer: str, left: Sequence[Question[Throw]]) -> list[Throw] | None:
        # These alone are for the next test only.
        units = None if answer in ("pass", "fail", "fail badly") else failed_units(play, answer)
        if units and (others := set(units) - tested) and answer != "all fail":
            raise Refusal(f"{min(others)} takes no test. Choose from {listed(sorted(tested), 'or')}.")
        return None if units is None else declared(len(left), units)

    tested = {test.unit for _, test in rolls if test}
    if failed is not None:
        return declared(len(rolls), failed)
    parts, heading = [question for question, _ in rolls], "Say who failed, or give these rolls in order."
    examples = ["all pass", f"fail {min(tested)}"] if len(tested) > 1 else []
    return ask_together(play, heading, parts, outcome=outcome, examples=examples, words=["all", *tested])


def casualty_causes(play: DirtPlay, before: DirtState, unit: str) -> dict[str, int]:
    if all(play.latest(element) is element for element in before.on_table(unit)):
        return {}
    rule, size = play.book.rules.confidence, len(strength(play.state, unit))
    earlier, now = casualties(before, unit), casualties(play.state, unit)
    fallen = {element.name for element in before.on_table(unit) if play.latest(element).fate}
    hurt = (now - earlier) | fallen
    causes = {
        "its leader lost": (leader_fell(play, before, unit), rule.leader),
        "half its strength lost": (2 * len(now) >= size, rule.half),
        "a quarter lost at once": (4 * len(hurt) >= size, rule.quarter),
        "its first casualty": (not earlier, rule.first_casualty),
        "a casualty": (True, 0),
    }
    return {cause: threat for cause, (applies, threat) in causes.items() if hurt and applies}


def _successor_question(play: DirtPlay, unit: str) -> Question[Throw]:
    text = f"The new leader of {unit_named(play, unit)}. Roll a d6: 1 to 3 is worse than the last, and 6 is better."
    return unit_roll(play, unit, f"{unit}'s new leader", text, D6, {"same": 4, "worse": 1, "better": 6})


def _find_a_successor(play: DirtPlay, unit: str, throw: Throw) -> None:
    change = 1 if throw.total <= 3 else -1 if throw.total == 6 else 0
    leadership = min(max(play.state.units[unit].leadership + change, 1), 3)
    change_unit(play, unit, leadership=leadership)
    heir = opening(in_sight(play, leader_of(play, play.state.on_table(unit))))
    verdict = f"{heir} now leads {unit_named(play, unit)}, with leadership {leadership}."
    play.rule(Ruling(verdict=verdict, rules=("leaders",), rolls=shown("Successor", D6, throw)), "plain", PUBLIC)


def _command_is_lost(play: DirtPlay, headquarters: str) -> None:
    for unit in play.state.by_unit():
        if has_morale(play, unit):
            change_unit(play, unit, confidence=min(play.state.units[unit].confidence + 1, ROUTED))
    play.update(no_offensives=True)
    verdict = f"The command unit {headquarters} is lost. Every unit drops a level, and none may assault this turn."
    speech.announce(play, Ruling(verdict=verdict, rules=("rallying",)), "warning", PUBLIC)


def is_on_foot(play: DirtPlay, unit: Sequence[Element]) -> bool:
    """Whether it suffers from lost confidence as infantry do. Those in carriers suffer as armour."""
    return any(profile(play, element).morale == "foot" and not element.carrier for element in unit)
