"""Who a declared result falls on, and changing that afterwards."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted, quoted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.parties import numbered
from referee.engine.play import AnyPlay
from referee.engine.speech import announce, pointed_out
from referee.engine.state import M, Model
from referee.mechanics.declared_results import MODEL_OR_KIND, Declared, Group, Tally, read_tally

KILL = "kill"


def rank_and_file_first(play: AnyPlay) -> Callable[[Model], tuple[bool, int]]:
    """A sort key that puts the commonest types first and leaders last. It uses only what all can see."""
    shown = play.public.models
    alike = Counter(model.profile for model in shown.values())

    def rank(model: Model) -> tuple[bool, int]:
        seen = shown.get(model.name)
        return ("leader" in play.ruleset.roles(play, seen), -alike[seen.profile]) if seen else (False, 0)

    return rank


def share_out(play: AnyPlay, declared: Declared, among: Mapping[str, Sequence[M]]) -> dict[str, list[M]]:
    """Who has each outcome. `among` lists those who could have it, the first choice first.

    Those named are taken, then the types and units, then the bare counts. `instead` can change those last.
    """
    chosen: dict[str, list[M]] = {outcome: [] for outcome in declared}

    def left(outcome: str) -> list[M]:
        taken = {model.name for models in chosen.values() for model in models}
        return [model for model in among[outcome] if model.name not in taken]

    for outcome, tally in declared.items():
        able = {model.name: model for model in among[outcome]}
        if strangers := [name for name in tally.named if name not in able]:
            raise Refusal(f"{strangers[0]} is not a target of this attack. {_choose_from(among[outcome])}")
        chosen[outcome] += [able[name] for name in tally.named]
    for outcome, tally in declared.items():
        for group in sorted(tally.groups, key=lambda group: len(group.members)):
            chosen[outcome] += _from_group(group, left(outcome))
    by_count: list[M] = []
    for outcome, tally in declared.items():
        wanted = max(tally.count - len(chosen[outcome]), 0)
        if len(more := left(outcome)[:wanted]) < wanted:
            most = counted(len(chosen[outcome]) + len(more), "model")
            raise Refusal(f"Only {most} can take the result {outcome}. Give a smaller result.")
        chosen[outcome] += more
        by_count += more if outcome == KILL else []
    play.update(lost_by_count=tuple(model.name for model in by_count))
    return chosen


def _choose_from(models: Sequence[Model]) -> str:
    return f"Choose from {numbered(models)}." if models else "Leave it out."


def _from_group(group: Group, among: Sequence[M]) -> list[M]:
    members = [model for model in among if model.name in group.members]
    if len(members) < (group.count or 1):
        how_many = f"Only {len(members)}" if members else "None"
        raise Refusal(f"{how_many} of the targets can be {quoted(group.word)}. {_choose_from(among)}")
    if group.count is None and group.is_several and members[1:]:
        raise Refusal(f"How many of {quoted(group.word)}? Put a number before it, as in {len(members)} {group.word}.")
    return members[: group.count or 1]


def warn_of_excess(play: AnyPlay, results: int, attacks: int) -> None:
    """The table outranks the laptop, so the result stands."""
    if results > attacks:
        play.say(
            f"That is {counted(results, 'result')} from {counted(attacks, 'attack')}. It stands, unless you undo it.",
            "warning",
        )


@command(
    Kind.CORRECTION,
    "instead fallen:LOSSES",
    examples=["instead leader", "instead a.3"],
    slots={
        "LOSSES": Slot(
            "a type or a model (leader, a.3)",
            rf"{MODEL_OR_KIND}(?:[\s,]+{MODEL_OR_KIND})*",
            read_tally,
            lambda view: view.words["profile"],
            takes=(Sort.NAME, Sort.WORD),
        )
    },
)
def instead(play: AnyPlay, fallen: Tally) -> None:
    """Say who really fell, after a result that gave only a number.

    A bare count such as `kill 2` takes rank and file first. This puts one of those back for each that you name.
    """
    lost = [play.state.models.get(name) for name in play.state.lost_by_count]
    guesses = [model for model in lost if model and model.fate and model.fate.turn == play.state.turn]
    guesses = [*_fallen_earlier(play, fallen.named, guesses), *guesses]
    if len(guesses) < fallen.count:
        how_many = f"only {counted(len(guesses), 'model')}" if guesses else "nobody"
        raise Refusal(f"The last result took {how_many} by a bare count. Use revive, and remove with killed.")
    units = {model.unit for model in guesses}
    comrades = [m for m in play.state.on_table() if m.unit in units or m.name in fallen.named]
    victims = share_out(play, {KILL: fallen}, {KILL: sorted(comrades, key=rank_and_file_first(play))})[KILL]
    spared = []
    for victim in victims:
        own_side = [model for model in reversed(guesses) if play.side(model) == play.side(victim)]
        if not own_side:
            raise Refusal(f"Nobody fell this turn in place of {victim.name}. Use remove with killed.")
        guess = max(own_side, key=lambda model: model.unit == victim.unit)
        guesses.remove(guess)
        spared.append(play.change(guess, fate=None))
        play.ruleset.kill(play, play.latest(victim))
        play.change(victim, fate=guess.fate)
    play.update(lost_by_count=tuple(model.name for model in guesses))
    announce(play, f"Lost: {pointed_out(play, victims)}. Put back: {pointed_out(play, spared)}.", "loss")


def _fallen_earlier(play: AnyPlay, named: Sequence[str], guesses: Sequence[Model]) -> list[Model]:
    """If other orders have followed, a named model takes the place of one of its own unit who fell this turn."""
    units = {play.state.models[name].unit for name in named} - {model.unit for model in guesses}
    fallen = (model for model in play.known.models.values() if model.unit in units and model.fate)
    this_turn = [m for m in fallen if m.fate and m.fate.turn == play.state.turn and m.fate.credit]
    return sorted(this_turn, key=rank_and_file_first(play), reverse=True)
