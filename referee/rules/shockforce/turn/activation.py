"""Activations: whose go it is, and what each model has left to do."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from referee.common.errors import Refusal
from referee.common.wording import agreeing
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.parties import called, names, side_of
from referee.engine.speech import opening, pointed_out
from referee.geometry.notation import inches
from referee.geometry.points import within
from referee.mechanics.activations import alternate, require_one_unit, side_to_act
from referee.mechanics.turns import require_game_on
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.casualties import brain_is_dead, confused_among
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.cohesion import are_characters
from referee.rules.shockforce.units.figures import acting_with_unit, in_contact, profile
from referee.rules.shockforce.vocabulary import Who


def activate(play: ShockPlay, who: Party[Figure]) -> list[Figure]:
    """Starts or continues the activation of a party's unit at its owner's order. Returns the party.

    With tracking off most activations are never typed, so their order is left to the table.
    """
    require_game_on(play)
    first = who.models[0]
    require_one_unit(who.models)
    if play.state.activations_over and play.state.tracked:
        play.breach("This turn's activations are over.", "turn", cure="Type next")
    if who.whole:
        obedient = tuple(figure for figure in acting_with_unit(who.models) if not figure.takes_no_orders)
        who = replace(who, models=obedient or tuple(f for f in who.models if f.captive) or who.models)
    if play.state.tracked and (confused := confused_among(play, who.models)):
        play.breach(
            f"{agreeing(called(play, confused), 'is', 'are')} confused, and cannot be given orders.",
            "confusion",
            cure=f"Type confused {first.unit}",
        )
    if any(figure.takes_no_orders for figure in who.models):
        play.breach(f"{agreeing(who.name, 'takes', 'take')} no orders until next turn.", "characters")
    begin_activation(play, _activating_with(play, who))
    return [play.latest(figure) for figure in who.models]


def _activating_with(play: ShockPlay, who: Party[Figure]) -> list[Figure]:
    squad = [f for f in play.state.on_table(who.models[0].unit) if not f.maddened or f in who.models]
    if not are_characters(play, squad) or who.models[0].name in play.state.active:
        return [figure for figure in squad if figure.name in play.state.active] or squad
    limit = play.book.rules.characters.together
    apart = spread_of(squad)
    if within(apart, limit) or not play.state.tracked:
        return squad
    if len(who.models) > 1:
        play.breach(
            f"{names(squad)} are {inches(apart, limit)} apart, and act together only within {inches(limit)}.",
            "characters",
            cure=f"Name one, such as {who.models[0].name}",
        )
    return list(who.models)


def spread_of(squad: Sequence[Figure]) -> float:
    """Between the two that are furthest apart."""
    return max((one.at.distance(other.at) for one, other in combinations(squad, 2)), default=0)


def begin_activation(play: ShockPlay, figures: Sequence[Figure]) -> None:
    state, first = play.state, figures[0]
    if first.name not in state.active and state.tracked and not play.scenario.free_play:
        side, due = play.side(first), side_to_act(play)
        if side == MI and due == BUGS and brain_is_dead(play):
            # Confused bugs may all be moved at once, at any point of the turn.
            due = None
        vips_due = side == MI and due != BUGS and any(event.effect == "vips" for event in state.due)
        if alternate(play, figures, due) and vips_due:
            play.say("Out of order: the VIPs have this activation. Type next to bring them.", "warning")
    play.change_all((figure for figure in figures if not figure.activated), activated=True, reserve=0, steady=False)
    play.update(active=tuple(figure.name for figure in figures))


def free_to_move(play: ShockPlay, who: Party[Figure], figures: Sequence[Figure]) -> list[Figure]:
    """Those of a party that still have their move."""
    if not any(profile(play, figure).move for figure in figures):
        raise Refusal(f"{who.name} cannot move. Use place to correct where it stands.")
    unmoved = [figure for figure in figures if not figure.moved]
    if not unmoved:
        if all(figure.stopped for figure in figures):
            verdict = f"{agreeing(who.name, 'was', 'were')} stopped, and can move no further this turn."
            play.breach(verdict, "stopping-bugs")
        else:
            play.breach(f"{agreeing(who.name, 'has', 'have')} already moved this turn.", "actions")
    if planted := [figure for figure in unmoved if figure.planted]:
        play.breach(
            opening(f"{pointed_out(play, planted)} took the stand-still die, and so cannot move."),
            "standing-still",
            cure="Undo and add the word moving to the fire order",
        )
    return [figure for figure in unmoved or figures if profile(play, figure).move]


def attacks_left(play: ShockPlay, figure: Figure, weapon: str) -> int:
    return max(play.book.weapons[weapon].attacks - figure.attacks, 0)


def crewman_of(play: ShockPlay, gun: Figure) -> Figure | None:
    """A trooper touching the gun who is crewing it already, or has done nothing else this turn."""
    free = (
        figure
        for figure in side_of(play, play.side(gun))
        if profile(play, figure).mobility == "foot"
        and in_contact(play, figure, gun)
        and (figure.crewing == gun.name or not (figure.moved or figure.attacks))
    )
    return min(free, key=lambda figure: (not figure.crewing, figure.reserve), default=None)


def man_guns(play: ShockPlay, figures: Iterable[Figure]) -> None:
    """A gun about to fire or reserve takes the whole turn of one trooper."""
    for gun in (figure for figure in figures if profile(play, figure).crewed and play.state.tracked):
        crewman = crewman_of(play, gun)
        if not crewman:
            verdict = f"{gun.name} needs a trooper touching it who does nothing else this turn."
            play.breach(verdict, gun.profile)
        elif not crewman.crewing:
            play.change(crewman, crewing=gun.name, moved=True, attacks=1, reserve=0)
            play.say(opening(f"{pointed_out(play, crewman)} crews {pointed_out(play, gun)}."))


@command(Kind.ORDER, "hold WHO", examples=["hold b"])
def hold(play: ShockPlay, who: Who) -> None:
    """Use a unit's activation to do nothing. It loses any reserve fire."""
    had_reserve = any(figure.reserve for figure in who.models)
    play.change_all(activate(play, who), reserve=0, steady=False)
    play.say(f"{agreeing(who.name, 'holds', 'hold')}{', with no reserve fire' if had_reserve else ''}.")
