"""The rounds of a close assault, until one side falls back or dies."""

from collections import Counter
from collections.abc import Collection, Sequence

from referee.chance.dice import Throw
from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.parties import still_there
from referee.engine.questions import choice_question
from referee.engine.rulings import Ruling
from referee.engine.speech import unit_named
from referee.geometry.points import within
from referee.mechanics.declared_results import Declared
from referee.rules.dirtside.combat.attacks import armour_of
from referee.rules.dirtside.combat.casualties import apply_harms
from referee.rules.dirtside.combat.damage import ALL_COLOURS, Draw
from referee.rules.dirtside.combat.declared_results import HitResult, declared_result, or_result
from referee.rules.dirtside.combat.hits import Hit, announce_harms, draw_chits
from referee.rules.dirtside.combat.sighting import posture
from referee.rules.dirtside.morale.confidence import (
    Nerve,
    casualties,
    casualty_causes,
    confidence_test,
    has_morale,
    is_on_foot,
    strength,
    take_tests_after_losses,
)
from referee.rules.dirtside.movement.falling_back import fall_back
from referee.rules.dirtside.state import BROKEN, ROUTED, DirtPlay, DirtState, Element
from referee.rules.dirtside.underground.knowledge import announce, reveal
from referee.rules.dirtside.underground.network import by_tunnel_spot, in_contact_below
from referee.rules.dirtside.units.elements import change_unit, force, is_bug, profile
from referee.rules.dirtside.vocabulary import BREAK_OFF, OUTCOMES

_MOST_ROUNDS = 20
"""A fight that neither side can win, or be made to break off, ends here."""


def nerve_or_result(play: DirtPlay, test: Nerve, failure: str = "") -> bool | Declared:
    """A test before the first round, which also takes the result of the whole fight."""

    def read_result(play: DirtPlay, answer: str) -> Declared | None:
        if answer in BREAK_OFF:
            raise Refusal("The fight has not begun. Type undo to take the order back.")
        return OUTCOMES.read_answer(play, answer)

    invitation = "Or give the result of the whole fight, with lose for the attacker's own dead."
    answer = play.ask(or_result(play, test.question(play), invitation, "kill 1 lose 1", read_result))
    return test.settle(play, answer, failure) if isinstance(answer, Throw) else answer


class Fight:
    def __init__(self, play: DirtPlay, attackers: list[Element], defenders: list[Element], *, below: bool) -> None:
        self.play, self.below = play, below
        self._attackers, self._defenders = attackers, defenders
        self.defender = defenders[0].unit
        self.fallen_back: list[str] = []
        """The units, of either side, that have been driven off."""
        self._rules = ("tunnel-fights", "close-assault") if below else ("close-assault",)
        sides = f"{listed(unit_named(play, unit) for unit in self.attacking)} against {unit_named(play, self.defender)}"
        self._title = f"{'Tunnel fight' if below else 'Close assault'}, {sides}"

    @property
    def attacking(self) -> list[str]:
        """The attacking units that are neither dead nor driven off."""
        return list(dict.fromkeys(element.unit for element in still_there(self.play, self._attackers)))

    @property
    def defender_is_destroyed(self) -> bool:
        return not still_there(self.play, self._defenders)

    def engaged(self) -> tuple[list[Element], list[Element]] | None:
        """Those of each side who fight this round."""
        play, reach = self.play, self.play.book.rules.close_assault.reach
        ours, theirs = still_there(play, self._attackers), still_there(play, self._defenders)
        if self.below:
            pairs = [
                (a, d) for a in by_tunnel_spot(ours) for d in by_tunnel_spot(theirs) if in_contact_below(play, a, d)
            ]
            ours = self._front_rank([e for e in ours if any(e.tunnel_spot == a for a, _ in pairs)])
            theirs = self._front_rank([e for e in theirs if any(e.tunnel_spot == d for _, d in pairs)])
        else:
            ours = [a for a in ours if any(within(a.at.distance(d.at), reach) for d in theirs)]
            theirs = [d for d in theirs if any(within(a.at.distance(d.at), reach) for a in ours)]
        return (ours, theirs) if ours and theirs else None

    def _front_rank(self, elements: list[Element]) -> list[Element]:
        """Those who can fight go first, and a leader last of them."""
        play, rule = self.play, self.play.book.rules.tunnel_fights
        ranked = sorted(elements, key=lambda e: (not self._can_fight(e), profile(play, e).commands))
        return ranked[: rule.bugs if elements and is_bug(play, elements[0]) else rule.humans]

    def _can_fight(self, element: Element) -> bool:
        return bool(profile(self.play, element).assault_chits) and not element.systems_down

    def _blows(self, strikers: Sequence[Element], targets: Sequence[Element], *, first: bool) -> list[Hit]:
        """Each takes its own target while there are enough. Targets that can strike back are chosen first."""
        play, rule, engaged, hits = self.play, self.play.book.rules.close_assault, Counter[str](), []
        harmless = {t.name for t in targets if not self._can_fight(play.public.models.get(t.name, t))}
        for striker in filter(self._can_fight, strikers):
            target = min(targets, key=lambda t: (engaged[t.name], t.name in harmless, striker.at.distance(t.at)))
            engaged[target.name] += 1
            kind = profile(play, target)
            if kind.infantry:
                # Cover helps the defender in the first round; a tunnel helps whoever is in it.
                covered = first and (self.below or target.unit == self.defender)
                valid = getattr(rule, posture(play, target)) if covered else ALL_COLOURS
                draw = Draw(profile(play, striker).assault_chits, valid, kind.armour, infantry=True)
            else:
                draw = Draw(
                    rule.chits, rule.valid_on_apfc if kind.apfc else rule.valid, armour_of(play, target, striker)
                )
            hits.append(Hit(target, draw, striker))
        return hits

    def declare(self, declared: Declared) -> None:
        before, (ours, theirs) = self.play.state, self.engaged() or ([], [])
        own = list({e.name: e for e in (*ours, *self._attackers)}.values())
        targets = list({e.name: e for e in (*theirs, *self._defenders)}.values())
        reveal(self.play, filter(self._can_fight, [*ours, *theirs]))
        outcome = declared_result(self.play, declared, targets, own)
        self._apply(self._title, outcome)
        take_tests_after_losses(self.play, before, failed=outcome.failed)

    def run(self) -> None:
        stands = self._defender_stands()
        if stands is True:
            self._fight()
        elif stands is False:
            self._drive_off(self.defender)
        else:
            self.declare(stands)

    def _fight(self) -> None:
        play = self.play
        one_round = self.below and play.state.options["tunnel-fights"] == "one-round"
        for number in range(1, 2 if one_round else _MOST_ROUNDS + 1):
            if not (sides := self.engaged()):
                self._break_off()
                return
            ours, theirs = sides
            reveal(play, filter(self._can_fight, [*ours, *theirs]))
            hits = [*self._blows(ours, theirs, first=number == 1), *self._blows(theirs, ours, first=number == 1)]
            if not hits:
                announce(play, Ruling(verdict=f"{self._title}: neither can hurt the other.", rules=self._rules))
                return
            before, title = play.state, f"{self._title}, round {number}"
            outcome = draw_chits(play, title, hits, play.side(ours[0]), is_fight=True)
            if outcome.harms or not outcome.broken_off:
                self._apply(title, outcome)
            if outcome.broken_off:
                announce(play, Ruling(verdict=f"{self._title}: it is broken off.", rules=self._rules))
                take_tests_after_losses(play, before)
                return
            if not self._goes_on_after_tests(before, outcome.failed):
                return

    def _goes_on_after_tests(self, before: DirtState, failed: Collection[str] | None) -> bool:
        """While the fight lasts, its own tests stand in for those that casualties bring."""
        attacking = self.attacking if self.engaged() else []
        testing = [self.defender, *attacking] if attacking else []
        if testing and not self._holds(self.defender, before, failed):
            losers = [self.defender]
        else:
            losers = [unit for unit in attacking if not self._holds(unit, before, failed)]
        take_tests_after_losses(self.play, before, skip=testing, failed=failed)
        for unit in losers:
            self._drive_off(unit)
        if not losers:
            return True
        return self.defender not in losers and bool(self.engaged()) and self._rest_fight_on()

    def _drive_off(self, unit: str) -> None:
        enemies = self._attackers if unit == self.defender else self._defenders
        fall_back(self.play, unit, enemies, self._rules, below=self.below)
        self.fallen_back.append(unit)
        self._attackers = [element for element in self._attackers if element.unit != unit]

    def _rest_fight_on(self) -> bool:
        play, extra = self.play, self.play.book.rules.close_assault.left_to_fight_on
        text = f"Fight on with {listed(self.attacking)}, at +{extra} threat, or break off?"
        choices = {"fight-on": True, "break-off": False}
        if not (goes_on := play.ask(choice_question(text, choices, "fight-on", owner=play.side(self._attackers[0])))):
            announce(play, Ruling(verdict=f"{self._title}: it is broken off.", rules=self._rules))
        return goes_on

    def _break_off(self) -> None:
        if still_there(self.play, self._attackers) and still_there(self.play, self._defenders):
            verdict = f"{self._title}: it ends, as no more are close enough to fight."
            announce(self.play, Ruling(verdict=verdict, rules=self._rules))

    def _apply(self, title: str, outcome: HitResult) -> None:
        play = self.play
        announce_harms(play, Ruling(verdict=f"{title}.", rules=self._rules), outcome)
        for side in play.book.sides:
            apply_harms(play, [(element, harm) for element, harm in outcome.harms if play.side(element) != side], side)

    def _defender_stands(self) -> bool | Declared:
        play, rule = self.play, self.play.book.rules.close_assault
        if force(play, self._defenders[0]).confidence >= BROKEN and is_on_foot(play, self._defenders):
            change_unit(play, self.defender, confidence=ROUTED)
            announce(
                play, Ruling(verdict=f"{self.defender} is Routed by the assault.", rules=("nerve",)), tone="warning"
            )
            return False
        if not has_morale(play, self.defender):
            return True
        powered = any(profile(play, element).powered for element in self._attackers)
        test = Nerve.of(play, self.defender, "confidence", {"assaulted": rule.stand_powered if powered else rule.stand})
        return nerve_or_result(play, test)

    def _holds(self, unit: str, before: DirtState, failed: Collection[str] | None) -> bool:
        state, rule = self.play.state, self.play.book.rules.close_assault
        half = 2 * len(casualties(state, unit)) >= len(strength(state, unit))
        causes = {"half its strength lost": rule.after_half_lost} if half else {"a round of assault": rule.after_round}
        extra = rule.left_to_fight_on if self.fallen_back and unit != self.defender else 0
        causes = casualty_causes(self.play, before, unit) | causes
        return confidence_test(self.play, unit, {cause: threat + extra for cause, threat in causes.items()}, failed)
