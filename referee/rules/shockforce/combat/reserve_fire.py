"""Reserve fire, which interrupts an enemy's move or arrival."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from referee.common.errors import Refusal
from referee.common.wording import agreeing, counted, listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import side_title
from referee.engine.rulings import Ruling, mark
from referee.engine.speech import opening, pointed_out, unit_named
from referee.geometry.notation import inches
from referee.geometry.routes import Route
from referee.mechanics.activations import acting
from referee.mechanics.declared_results import Declared
from referee.mechanics.interrupting_fire import Salvo, answer_forms, check_distance, orders_as_answers
from referee.mechanics.losses import rank_and_file_first
from referee.rules.shockforce.combat.ammunition import spend
from referee.rules.shockforce.combat.attacks import Aim, attacker
from referee.rules.shockforce.combat.reserve_sight import Offer, SeenMove
from referee.rules.shockforce.combat.shooting import armed, refuse_carriers, usable_weapons
from referee.rules.shockforce.combat.targeting import is_template
from referee.rules.shockforce.combat.templates import best_target, burst
from referee.rules.shockforce.combat.volleys import Shot, ShotResult, Volley, resolve, spread
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import activate, attacks_left, man_guns
from referee.rules.shockforce.units.cohesion import leader_of
from referee.rules.shockforce.units.figures import weapons_of
from referee.rules.shockforce.vocabulary import OUTCOMES, WORDS, Who


@dataclass(frozen=True)
class Aimed:
    """A salvo with its targets chosen, ready to roll."""

    answers_for: Sequence[Figure]
    """These are not asked again during this move, whether or not they fired."""
    volley: Volley
    bursts: list[Aim]
    declared: Declared | None


class ReserveFire(SeenMove[Aimed]):
    FIRE = "Reserve fire"
    ANSWERS = answer_forms("[with WEAPON] [nuke] [shots count:N] [at along:INCHES] [RESULT]", WORDS)

    def ask(self, offers: dict[str, Offer]) -> tuple[Aimed, bool] | None:
        play = self.play
        play.update(moving=tuple(self.routes))
        self.pause_at(min(offer.along for offer in offers.values()))

        def all_fire() -> tuple[Aimed, bool] | None:
            """A nuke is never spent by default."""
            only_nukes = all(offer.only_with for offer in offers.values())
            return None if only_nukes else (self.check(Salvo(), offers), play.forced)

        first = next(iter(offers)) + (" nuke" if next(iter(offers.values())).only_with else "")
        # The example of `at` must be a point that this move passes, and an arrival has none.
        point = min(round(max(route.length for route in self.routes.values())), 8)
        more = [*([f"{first} at {point}"] if point > 1 else []), *(["all"] if len(offers) > 1 else [])]
        who_can = f"{listed(_offer_text(play, unit, offer) for unit, offer in offers.items())} can fire."
        question = self.question(
            offers,
            who_can,
            examples=[first, f"{first} kill 1", *more, "pass"],
            default=all_fire,
            claims=orders_as_answers(play, ("fire", "nuke", "flame"), offers),
            words=[*offers, "all", "pass", *OUTCOMES.words],
            marks=[
                *(mark("path", *self.routes[mover.name].points) for mover in self.movers),
                *(mark("victim", firer.at) for offer in offers.values() for firer in offer.firers),
            ],
        )
        text = f"{self.FIRE} at {pointed_out(play, self.movers)}? {side_title(play, question.owner)} to say: {who_can}"
        if not (answer := play.ask(replace(question, text=text))):
            play.say("The reserves hold their fire.")
        return answer

    def check(self, salvo: Salvo[Figure], offers: dict[str, Offer]) -> Aimed:
        asked = [figure for figure in self.watchers() if figure.unit in offers]
        meant = {figure.unit for figure in salvo.firers or asked}
        nuke_only = {unit for unit, offer in offers.items() if offer.only_with}
        if not salvo.weapon and meant <= nuke_only and not (salvo.firers and salvo.declared):
            raise Refusal(f"Only a nuke can reach. Type = {min(meant)} nuke to spend it, or = pass.")
        if salvo.firers:
            return _aim(self, salvo)
        firers = [figure for figure in asked if salvo.weapon or figure.unit not in nuke_only]
        aimed = _aim(self, replace(salvo, firers=firers))
        return aimed if salvo.shots else replace(aimed, answers_for=asked)

    def fire(self, salvo: Aimed, offers: dict[str, Offer]) -> None:
        self.answered |= {figure.name for figure in salvo.answers_for}
        play, declared = self.play, salvo.declared
        if salvo.volley.shots:
            man_guns(play, filter(None, (shot[0].attacker.figure for shot in salvo.volley.shots)))
            outcome = resolve(play, salvo.volley, declared)
            spend(play, (aim.attacker for aim in outcome.fired), from_reserve=True)
            self._record(outcome)
            declared = None
        for aim in salvo.bursts:
            target = play.state.models[aim.target.name]
            if not target.fate:
                reached = self.pause_at(aim.along or 0)
                self._record(burst(play, self.aim_at(aim.attacker, target, reached[target.name]), declared, reached))
                declared = None

    def _record(self, outcome: ShotResult) -> None:
        for aim in outcome.fired:
            if aim.along is not None:
                self.gone[aim.target.name] = max(self.gone[aim.target.name], aim.along)
        for name, aim in outcome.stopped.items():
            self.routes[name] = self.routes[name].cut(aim.along or 0)


def _offer_text(play: ShockPlay, unit: str, offer: Offer) -> str:
    what = f"{offer.only_with} only" if offer.only_with else counted(sum(f.reserve for f in offer.firers), "shot")
    what += f", after {inches(offer.along)}" if offer.along else ""
    title = unit_named(play, unit)
    return f"{unit} ({what})" if title == unit else f"{title} ({unit}: {what})"


def _aim(move: ReserveFire, salvo: Salvo[Figure]) -> Aimed:
    play, firers, weapon, along, declared = move.play, salvo.firers, salvo.weapon, salvo.along, salvo.declared
    move.refuse_bystanders([figure.name for figure in salvo.targets if figure.name not in move.routes])
    check_distance(salvo, longest := max(route.length for route in move.routes.values()))
    if (along or 0) > longest + 0.05:
        play.say(f"The move is only {inches(longest)} long, so that is taken to be at its end.", "warning")
    name, targets = listed(dict.fromkeys(figure.unit for figure in firers)), salvo.targets or move.movers
    name = firers[0].name if len(firers) == 1 else name
    waiting = [figure for figure in armed(play, name, firers, weapon) if figure.reserve]
    if not waiting:
        play.breach(f"{agreeing(name, 'is', 'are')} not on reserve.", "reserve")
    for arms in (w for figure in waiting for w in usable_weapons(play, figure, weapon)):
        if play.book.weapons[arms].maddens:
            play.breach("A mind attack cannot be made from reserve.", arms)
    choices, spare = [], []
    for figure in waiting or armed(play, name, firers, weapon):
        options = [attacker(play, figure, w, still=figure.steady) for w in usable_weapons(play, figure, weapon)]
        aims = next(filter(None, (move.aims(who, targets, along or 0) for who in options)), [])
        choices += [aims] * max(figure.reserve, 1)
        # Only a declared result uses the spare aims, so they are not worked out for the program's own dice.
        if declared or play.table_dice or not any(choices):
            spare += [move.aim_at(options[0], target, along or 0) for target in targets]
    if not any(choices):
        if not declared:
            play.breach(
                f"{agreeing(name, 'has', 'have')} no shot at that part of the move.",
                "reserve",
                cure="Declare the result",
            )
        choices = [
            [aim for aim in spare if aim.attacker.name == firer] for firer in {a.attacker.name: 0 for a in spare}
        ]
    if salvo.shots is not None:
        choices = _first_few(play, choices, salvo.shots)
        chosen = {aims[0].attacker.name for aims in choices}
        firers, spare = [f for f in firers if f.name in chosen], [aim for aim in spare if aim.attacker.name in chosen]
    bursts = [best_target(play, aims) for aims in choices if aims and is_template(play, aims)]
    shots = spread(aims for aims in choices if aims and not is_template(play, aims))
    shots.sort(key=lambda shot: round(shot[0].along or 0, 1))
    if declared:
        shots = _where_declared(move, shots, declared, along)
    elif along is not None and (late := [s[0].attacker.figure for s in shots if (s[0].along or 0) > along + 0.05]):
        play.say(f"With no shot at {inches(along)}, {pointed_out(play, filter(None, late))} will fire further on.")
    units = dict.fromkeys(figure.unit for figure in firers)
    by = listed(unit_named(play, unit) for unit in units) if firers[1:] else pointed_out(play, firers)
    deed = f"{'fire' if len(units) > 1 else 'fires'} at {pointed_out(play, targets)}"
    volley = Volley(f"{by}, from reserve,", deed, shots, ["reserve", "sight"], spare=spare)
    return Aimed(firers, volley, bursts, declared)


def _first_few(play: ShockPlay, choices: Sequence[list[Aim]], count: int) -> list[list[Aim]]:
    """Of the attacks that have a shot, the rank and file's come first."""
    able, rank = [aims for aims in choices if aims], rank_and_file_first(play)
    if not 1 <= count <= len(able):
        raise Refusal(
            f"They have {counted(len(able), 'shot')} at this move. Give shots from 1 to that, or leave it out."
        )
    return sorted(able, key=lambda aims: rank(play.state.models[aims[0].attacker.name]))[:count]


def _where_declared(move: ReserveFire, shots: list[Shot], declared: Declared, along: float | None) -> list[Shot]:
    """A declared result happens where the table says, or else where the last of the firers gets a shot."""
    if along is None:
        along = max((shot[0].along or 0 for shot in shots), default=0)
        if declared["stop"].count and any(route.length for route in move.routes.values()):
            move.play.say(
                f"Taken as {inches(along)} into the move. To say where, undo, and answer with at and the inches."
            )
    models = move.play.state.models
    return [[move.aim_at(aim.attacker, models[aim.target.name], along) for aim in shot] for shot in shots]


def offer_reserve_fire(
    play: ShockPlay, routes: dict[str, Route], announce: Callable[[bool], None] = lambda watched: None
) -> dict[str, Route]:
    """Lets reserves fire at these moves. Returns the survivors' routes, cut short where they were stopped.

    It first calls `announce` with whether any reserve has a shot.
    """
    if not (routes and play.state.tracked) or not any(figure.reserve for figure in play.state.on_table()):
        announce(False)
        return routes
    move = ReserveFire(play, routes)
    announce(bool(offers := move.offers()))
    made = move.offer_fire(offers)
    play.update(moving=())
    return made


def offer_fire_at_arrivals(play: ShockPlay, arrivals: Sequence[Figure]) -> None:
    offer_reserve_fire(play, {figure.name: Route([figure.at]) for figure in arrivals})
    for figure in map(play.latest, arrivals):
        if figure.stopped:
            play.change(figure, moved=True)


@command(Kind.ORDER, "reserve [WHO]", aliases=["r"], examples=["reserve a", "m a 6e; r"])
def reserve(play: ShockPlay, who: Who | None = None) -> None:
    """Hold fire, to shoot during an enemy's move. It lasts until it is used or the unit next acts."""
    named, who = who, acting(play, who)
    if not named and not any(play.book.weapons[w].range for f in who.models for w in weapons_of(play, f)):
        raise Refusal(f"{who.name} acted last, and cannot shoot. Name the unit that goes on reserve.")
    figures = [figure for figure in activate(play, who) if weapons_of(play, figure)]
    if not figures:
        refuse_carriers(who.models)
        raise Refusal(f"{who.name} has no weapon to hold in reserve. Give it another order.")
    saved = {f.name: max(attacks_left(play, f, weapon) for weapon in weapons_of(play, f)) for f in figures}
    if not any(saved.values()):
        verdict = (
            f"{agreeing(who.name, 'is', 'are')} already on reserve."
            if any(figure.reserve for figure in figures)
            else f"{agreeing(who.name, 'has', 'have')} already attacked this turn."
        )
        # With tracking off, its attack may have been last turn's reserve fire.
        if play.state.tracked:
            play.breach(verdict, "actions")
        saved = {f.name: max(play.book.weapons[w].attacks for w in weapons_of(play, f)) for f in figures}
    figures = [figure for figure in figures if saved[figure.name]]
    man_guns(play, figures)
    play.change_each(
        {
            figure.name: {
                "reserve": saved[figure.name],
                "attacks": figure.attacks + saved[figure.name],
                "move_ended": figure.moved,
                "steady": not figure.moved and any(play.book.weapons[w].steady for w in weapons_of(play, figure)),
            }
            for figure in figures
        }
    )
    steady = any(play.latest(figure).steady for figure in figures)
    for_whom = " for those who have not moved" if any(figure.moved for figure in figures) else ""
    with_the_die = f", with the stand-still die{for_whom}"
    leader = leader_of(play, figures)
    reach = play.book.weapons[weapons_of(play, leader)[0]].range
    whole = len(figures) == len(play.state.on_table(leader.unit))
    they_are = opening(f"{pointed_out(play, figures)} {'is' if whole or len(figures) == 1 else 'are'}")
    ruling = Ruling(
        verdict=f"{they_are} on reserve{with_the_die if steady else ''}.",
        rules=("reserve", *(["standing-still"] if steady else [])),
        marks=(mark("ring", leader.at, radius=reach),) if reach else (),
    )
    play.rule(ruling)
