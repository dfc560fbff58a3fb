"""Bugs without a Brain act at random. The program can roll and move them, or the players can."""

import re
from collections.abc import Sequence

from referee.chance.dice import D6, Throw
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.merged import part_of
from referee.engine.parties import names, side_of, still_there
from referee.engine.questions import Question, read_throws
from referee.engine.rulings import Ruling, mark
from referee.engine.speech import announce, pointed_out, to_roll
from referee.geometry.notation import inches
from referee.mechanics.declared_results import Declared, Outcomes
from referee.mechanics.losses import rank_and_file_first, share_out
from referee.mechanics.turns import require_game_on
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.casualties import brain_is_dead, is_confused, kill, take_off_table
from referee.rules.shockforce.morale.confused_moves import act_on_roll, call_out_rolls
from referee.rules.shockforce.morale.surroundings import Surroundings, part_by_part
from referee.rules.shockforce.state import FLED, Figure, ShockPlay
from referee.rules.shockforce.turn.activation import begin_activation
from referee.rules.shockforce.units.figures import defence_of, is_squaddie, move_of

_LOSSES = Outcomes({"kill": "kill(?:s|ed)?", "fled": "fled|flees?", "shot": "shot"})
"""Killed by the bugs, gone from the table, and killed by reserve fire."""
_NO_LOSSES = ("none", "done", "moved")


def confused_to_act(play: ShockPlay) -> dict[str, list[Figure]]:
    """The confused bugs that have yet to act, by unit."""
    units: dict[str, list[Figure]] = {}
    brainless = brain_is_dead(play)
    for bug in side_of(play, BUGS):
        had_its_turn = bug.moved or bug.attacks or (bug.activated and bug.name not in play.state.active)
        if (brainless or bug.maddened) and not had_its_turn:
            units.setdefault(bug.unit, []).append(bug)
    return units


def all_act_at_random(play: ShockPlay) -> None:
    _act_at_random(play, list(confused_to_act(play).values()), in_turn=True)


@command(
    Kind.ORDER,
    "confused [WHO] [RESULT]",
    "confused RESULT",
    "confused [WHO] none",
    "confused none",
    examples=["confused w1", "confused", "confused kill 2 a, 1 w1 fled 3 w2"],
    slots={"RESULT": _LOSSES.slot()},
    by=BUGS,
)
def confused(
    play: ShockPlay, who: Party[Figure] | None = None, result: Declared | None = None, none: bool = False
) -> None:
    """Roll for what confused bugs do: one unit, or all that have yet to act.

    If the players have rolled and moved them, give just the losses, or `none`. `kill` is for those that the bugs
    killed, `shot` for bugs lost to reserve fire, and `fled` for those that left the table.
    """
    require_game_on(play)
    waiting = confused_to_act(play)
    unit = who.models[0].unit if who else None
    if not waiting or (unit and unit not in waiting):
        raise Refusal(
            f"No confused bug{f' of {unit}' if unit else ''} has yet to act. Give an ordinary order, or next."
        )
    squads = [waiting[unit] for unit in dict.fromkeys(bug.unit for bug in who.models) if unit in waiting] if who else []
    if (declared := _read_losses(play, "none") if none else result) is not None:
        _moved_by_the_players(play, [bug for bugs in squads or waiting.values() for bug in bugs], declared)
    else:
        _act_at_random(play, squads or list(waiting.values()), in_turn=not who)


def _act_at_random(play: ShockPlay, squads: Sequence[Sequence[Figure]], *, in_turn: bool) -> None:
    """With `in_turn`, the squads follow one another with no warning that the M.I. were due between them."""
    if not play.state.tracked:
        _left_to_the_players(play, [bug for squad in squads for bug in squad])
        return
    with part_of("confusion"), part_by_part(play) as table:
        for number, squad in enumerate(squads):
            if play.state.result or all(table.latest(bug).fate for bug in squad):
                continue
            table.show(squad)
            bugs, is_last = still_there(play, squad), number == len(squads) - 1
            if in_turn:
                play.update(up=play.state.up and BUGS)
            begin_activation(play, [bug for bug in play.state.on_table(bugs[0].unit) if is_confused(play, bug)])
            answer = play.ask(_question(play, table, bugs, "them" if is_last else "all the confused bugs"))
            if not isinstance(answer, list):
                _moved_by_the_players(play, still_there(play, (b for some in squads[number:] for b in some)), answer)
                return
            for bug, throw in zip(map(table.latest, bugs), answer, strict=True):
                if not bug.fate:
                    act_on_roll(play, table, bug, throw)


def _left_to_the_players(play: ShockPlay, bugs: Sequence[Figure]) -> None:
    """With tracking off the program cannot move them. It rolls for them, or with table dice asks for the losses."""
    if not play.table_dice:
        call_out_rolls(play, bugs)
        play.change_all(bugs, activated=True, moved=True)
        return

    def read(answer: str) -> Declared:
        if losses := _read_losses(play, answer):
            return losses
        raise Malformed(f"Give only the losses, as in kill 1 {bugs[0].unit} fled 1 {bugs[-1].unit}, or none.")

    question = Question(
        key="losses to confusion",
        text=f"Confusion. {to_roll(play, BUGS)} a d6 for each of {counted(len(bugs), 'bug')}. "
        f"{_what_the_die_means(play)} Who is lost?",
        examples=[f"kill 1 {bugs[0].unit} fled 1 {bugs[-1].unit}", "none"],
        read=read,
        default=lambda: read("none"),
        passes_by_default=True,
        words=[*_LOSSES.words, *_NO_LOSSES],
        owner=BUGS,
    )
    _moved_by_the_players(play, bugs, play.ask(question))


def _what_the_die_means(play: ShockPlay) -> str:
    rule = play.book.rules.confusion
    return (
        f"On {rule.attacks_on} or less it attacks the nearest model. On {rule.wanders_on + 1} or more it flees "
        f"{inches(rule.flee)}. Otherwise it wanders, by the scatter die and {rule.wander.in_words}."
    )


def _read_losses(play: ShockPlay, answer: str) -> Declared | None:
    if answer in _NO_LOSSES:
        return _LOSSES.read_answer(play, "miss")
    # Losses that come before any word of outcome were killed.
    return _LOSSES.read_answer(play, f"kill {answer}" if re.match("[0-9]+ [a-z]", answer) else answer)


def _question(
    play: ShockPlay, table: Surroundings, bugs: Sequence[Figure], everyone: str
) -> Question[list[Throw] | Declared]:
    def read(answer: str) -> list[Throw] | Declared:
        table.show_all()
        return _read_losses(play, answer) or read_throws(answer, [D6] * len(bugs))

    dice, results = "a d6 each" if bugs[1:] else "a d6", _what_the_die_means(play)
    return Question(
        key=f"confusion {names(bugs)}",
        text=f"Confusion. {to_roll(play, BUGS)} {dice} for {pointed_out(play, bugs)}. {results} "
        f"Or let the players move {everyone}, and give only the losses.",
        examples=[" ".join(str(1 + i * 2 % 6) for i in range(len(bugs))), "none", f"kill 1 fled 1 {bugs[0].unit}"],
        read=read,
        default=lambda: [play.streams.roll(D6) for _ in bugs],
        rolled=None,
        words=[*_LOSSES.words, *_NO_LOSSES],
        owner=BUGS,
    )


def _moved_by_the_players(play: ShockPlay, bugs: Sequence[Figure], losses: Declared) -> None:
    """The laptop leaves the bugs where they were, and counts each as out by as much as its move."""
    lost = share_out(play, losses, {"kill": _likeliest_prey(play, bugs), "fled": bugs, "shot": bugs})
    for outcome, heading in (("kill", "Killed by the bugs"), ("shot", "Shot from reserve"), ("fled", "Left the table")):
        if fallen := lost[outcome]:
            marks = tuple(mark("loss", figure.at, label=figure.name) for figure in fallen)
            verdict = f"{heading}: {pointed_out(play, fallen)}."
            announce(play, Ruling(verdict=verdict, rules=("confusion",), marks=marks), "loss")
    kind, *other_kinds = {bug.profile for bug in bugs}
    for victim in still_there(play, lost["kill"]):
        kill(play, victim, BUGS, "" if other_kinds else kind)
    for bug in lost["shot"]:
        kill(play, bug, MI)
    for bug in lost["fled"]:
        take_off_table(play, bug, FLED)
    play.change_all(bugs, activated=True, moved=True, attacks=1, reserve=0)
    play.update(up=play.state.up and MI, active=())
    play.errors |= {bug.name: max(bug.error, move_of(play, bug)) for bug in still_there(play, bugs)}
    verdict = f"The players moved {counted(len(bugs), 'confused bug')}."
    verdict += " Use place or sync if the map should follow." if play.state.tracked else ""
    play.rule(Ruling(verdict=verdict, rules=("confusion",)))


def _likeliest_prey(play: ShockPlay, bugs: Sequence[Figure]) -> list[Figure]:
    """Troopers in the open come first, the nearest squad before the next."""
    rank, nearest = rank_and_file_first(play), dict[str, float]()
    for unit, squad in play.state.by_unit().items():
        if play.side(squad[0]) == MI:
            nearest[unit] = min(squad[0].at.distance(bug.at) for bug in bugs)

    def unlikelihood(figure: Figure) -> tuple[object, ...]:
        is_inside, is_bug = bool(play.base(figure).shelter), figure.unit not in nearest
        return is_inside, is_bug, not is_squaddie(play, figure), nearest.get(figure.unit, 0), rank(figure)

    return sorted((figure for figure in play.state.on_table() if defence_of(play, figure)), key=unlikelihood)
