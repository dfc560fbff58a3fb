"""The rounds of a close assault, until one side falls back or dies."""

from collections import Counter
from collections.abc import Sequence

from referee.engine.parties import still_there
from referee.engine.rulings import Ruling
from referee.rules.dirtside.casualties import loss_marks, suffer
from referee.rules.dirtside.damage import ALL_COLOURS, Draw
from referee.rules.dirtside.discovery import find_holes
from referee.rules.dirtside.elements import change_unit, force, is_bug, move_factor, on_layer, profile
from referee.rules.dirtside.hits import Hit, Outcome, draw_chits
from referee.rules.dirtside.knowledge import announce, reveal
from referee.rules.dirtside.morale import casualties, casualty_causes, confidence_test, is_on_foot, strength, take_stock
from referee.rules.dirtside.network import by_berth, in_contact_below, network
from referee.rules.dirtside.results import Declared, declared_harms
from referee.rules.dirtside.routes import Plan
from referee.rules.dirtside.shots import armour_of
from referee.rules.dirtside.sighting import posture
from referee.rules.dirtside.state import BROKEN, ROUTED, Battle, DirtState, Element
from referee.rules.dirtside.underground import as_far_as_it_can, go_along, rate_below
from referee.table.geometry import Point, centre, off_axis, within
from referee.table.notation import inches
from referee.table.tunnels import Crawl

_MOST_ROUNDS = 20
"""A fight that neither side can win, or be made to break off, ends here."""


class Fight:
    def __init__(self, battle: Battle, attackers: list[Element], defenders: list[Element], *, below: bool) -> None:
        self.battle, self.below = battle, below
        self._attackers, self._defenders = attackers, defenders
        self.attacker, self.defender = attackers[0].unit, defenders[0].unit
        self._rules = ("tunnel-fights", "close-assault") if below else ("close-assault",)
        self._title = f"{'Tunnel fight' if below else 'Close assault'}, {self.attacker} against {self.defender}"

    def engaged(self) -> tuple[list[Element], list[Element]] | None:
        """Those of each side who fight this round."""
        battle, reach = self.battle, self.battle.book.rules.close_assault.reach
        ours, theirs = still_there(battle, self._attackers), still_there(battle, self._defenders)
        if self.below:
            pairs = [(a, d) for a in by_berth(ours) for d in by_berth(theirs) if in_contact_below(battle, a, d)]
            ours = self._front_rank([e for e in ours if any(e.berth == a for a, _ in pairs)])
            theirs = self._front_rank([e for e in theirs if any(e.berth == d for _, d in pairs)])
        else:
            ours = [a for a in ours if any(within(a.at.distance(d.at), reach) for d in theirs)]
            theirs = [d for d in theirs if any(within(a.at.distance(d.at), reach) for a in ours)]
        return (ours, theirs) if ours and theirs else None

    def _front_rank(self, elements: list[Element]) -> list[Element]:
        """Those who can fight go first, and a leader last of them."""
        battle, rule = self.battle, self.battle.book.rules.tunnel_fights
        ranked = sorted(elements, key=lambda e: (not self._can_fight(e), profile(battle, e).commands))
        return ranked[: rule.bugs if elements and is_bug(battle, elements[0]) else rule.humans]

    def _can_fight(self, element: Element) -> bool:
        return bool(profile(self.battle, element).assault_chits) and not element.systems_down

    def _blows(self, strikers: Sequence[Element], targets: Sequence[Element], *, first: bool) -> list[Hit]:
        """Each takes its own target while there are enough, and one that can strike back before one that cannot."""
        battle, rule, engaged, hits = self.battle, self.battle.book.rules.close_assault, Counter[str](), []
        harmless = {t.name for t in targets if not self._can_fight(battle.public.models.get(t.name, t))}
        for striker in filter(self._can_fight, strikers):
            target = min(targets, key=lambda t: (engaged[t.name], t.name in harmless, striker.at.distance(t.at)))
            engaged[target.name] += 1
            kind = profile(battle, target)
            if kind.infantry:
                # Cover helps the defender in the first round; a tunnel helps whoever is in it.
                covered = first and (self.below or target.unit == self.defender)
                valid = getattr(rule, posture(battle, target)) if covered else ALL_COLOURS
                draw = Draw(profile(battle, striker).assault_chits, valid, kind.armour, infantry=True)
            else:
                draw = Draw(
                    rule.chits, rule.valid_on_apfc if kind.apfc else rule.valid, armour_of(battle, target, striker)
                )
            hits.append(Hit(target, draw, striker))
        return hits

    def declare(self, declared: Declared) -> None:
        before, (ours, theirs) = self.battle.state, self.engaged() or ([], [])
        own = list({e.name: e for e in (*ours, *self._attackers)}.values())
        targets = list({e.name: e for e in (*theirs, *self._defenders)}.values())
        reveal(self.battle, filter(self._can_fight, [*ours, *theirs]))
        self._apply(self._title, Outcome(declared_harms(self.battle, declared, targets, own)))
        take_stock(self.battle, before)

    def run(self) -> None:
        battle = self.battle
        if not self._defender_stands():
            self._fall_back(self.defender, self._attackers)
            return
        one_round = self.below and battle.state.options["tunnel-fights"] == "one-round"
        for number in range(1, 2 if one_round else _MOST_ROUNDS + 1):
            if not (sides := self.engaged()):
                self._break_off()
                return
            ours, theirs = sides
            reveal(battle, filter(self._can_fight, [*ours, *theirs]))
            hits = [*self._blows(ours, theirs, first=number == 1), *self._blows(theirs, ours, first=number == 1)]
            if not hits:
                announce(battle, Ruling(verdict=f"{self._title}: neither can hurt the other.", rules=self._rules))
                return
            before, title = battle.state, f"{self._title}, round {number}"
            self._apply(title, draw_chits(battle, title, hits, attacker=battle.side(ours[0])))
            # While the fight lasts, its own tests stand in for those that casualties bring.
            testing = [self.defender, self.attacker] if self.engaged() else []
            loser = next((unit for unit in testing if not self._holds(unit, before)), None)
            take_stock(battle, before, skip=testing)
            if loser:
                self._fall_back(loser, self._attackers if loser == self.defender else self._defenders)
                return

    def _break_off(self) -> None:
        if still_there(self.battle, self._attackers) and still_there(self.battle, self._defenders):
            verdict = f"{self._title}: it ends, as no more are close enough to fight."
            announce(self.battle, Ruling(verdict=verdict, rules=self._rules))

    def _apply(self, title: str, outcome: Outcome) -> None:
        battle = self.battle
        ruling = Ruling(
            verdict=f"{title}: {outcome.told(battle)}",
            rules=self._rules,
            modifiers=tuple(outcome.working),
            marks=tuple(loss_marks(outcome.harms)),
        )
        announce(battle, ruling, tone="loss" if any(harm.kill for _, harm in outcome.harms) else "plain")
        battle.change_all(outcome.backfired, systems_down=True)
        for side in battle.book.sides:
            suffer(battle, [(element, harm) for element, harm in outcome.harms if battle.side(element) != side], side)

    def _defender_stands(self) -> bool:
        battle, rule = self.battle, self.battle.book.rules.close_assault
        if force(battle, self._defenders[0]).confidence >= BROKEN and is_on_foot(battle, self._defenders):
            change_unit(battle, self.defender, confidence=ROUTED)
            announce(
                battle, Ruling(verdict=f"{self.defender} is Routed by the assault.", rules=("nerve",)), tone="warning"
            )
            return False
        powered = any(profile(battle, element).powered for element in self._attackers)
        return confidence_test(battle, self.defender, {"assaulted": rule.stand_powered if powered else rule.stand})

    def _holds(self, unit: str, before: DirtState) -> bool:
        state, rule = self.battle.state, self.battle.book.rules.close_assault
        half = 2 * len(casualties(state, unit)) >= len(strength(state, unit))
        causes = {"half its strength lost": rule.after_half_lost} if half else {"a round of assault": rule.after_round}
        return confidence_test(self.battle, unit, casualty_causes(self.battle, before, unit) | causes)

    def _fall_back(self, unit: str, enemies: Sequence[Element]) -> None:
        battle = self.battle
        change_unit(battle, unit, under_fire=True)
        movers = [
            e for e in on_layer(battle.state.on_table(unit), "below" if self.below else "surface") if not e.immobilised
        ]
        if not movers:
            return
        threat, middle = centre(battle.latest(enemy).at for enemy in enemies), centre(mover.at for mover in movers)
        factors = min(move_factor(battle, mover) for mover in movers) / 2
        (_retreat_below if self.below else _retreat)(battle, movers, threat, factors)
        end = centre(battle.latest(mover).at for mover in movers)
        verdict = f"{unit} falls back {inches(middle.distance(end))} to {end}, Under Fire."
        announce(battle, Ruling(verdict=verdict, rules=self._rules), tone="warning")


def _retreat(battle: Battle, movers: Sequence[Element], threat: Point, factors: float) -> None:
    """As far as the factors go, but the least distance is made whatever the going."""
    least, rules = battle.book.rules.close_assault.retreat, battle.book.rules.movement
    plan = Plan(battle, movers, factors=lambda battle, element: factors)
    away = threat.bearing(plan.middle)
    routes = plan.in_step(plan.middle.step(away, factors / rules.normal))
    if not within(least, plan.middle.distance(centre(route.end for route in routes.values()))):
        plan = Plan(battle, movers, factors=lambda battle, element: (least + 1) * rules.difficult)
        routes = plan.in_step(plan.middle.step(away, least))
    battle.change_each({name: {"at": route.end, "dug_in": False} for name, route in routes.items()})
    if not is_bug(battle, movers[0]):
        find_holes(battle, routes)


def _retreat_below(battle: Battle, movers: Sequence[Element], threat: Point, factors: float) -> None:
    for berth, group in by_berth(movers).items():
        ways, toward = network(battle.state).ways_on(berth), berth.at.bearing(threat)
        away = max(ways, key=lambda leg: off_axis(leg.start.bearing(leg.end), toward), default=None)
        distance = max(battle.book.rules.close_assault.retreat, factors / rate_below(battle, group[0]))
        way = as_far_as_it_can(battle, group, Crawl(berth, [away] if away else []), distance)
        go_along(battle, group, way, ends_move=True)
