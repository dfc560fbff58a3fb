"""Undo and redo, and how to make the real table match afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.audience import PUBLIC
from referee.engine.commands.calls import in_public
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.rulings import Entry, Ruling, mark
from referee.engine.viewing import view_of
from referee.engine.views import ModelView, View
from referee.game.clients import Client
from referee.game.executor import Executor
from referee.geometry.points import centre
from referee.saves.diffs import patched

_MOST_LISTED = 6
"""More models of one unit than this are put back as a unit."""


@command(Kind.GAME, "undo", aliases=["u"])
def undo(executor: Executor) -> None:
    """Take back the last command, or cancel the one that is waiting. It says which figures to put back.

    The program's own dice and cards come out the same again. Typed dice are asked for again.
    """
    take_back(executor)


def take_back(executor: Executor) -> None:
    before, verb = view_of(executor.looking(PUBLIC)), "Cancelled" if executor.position.paused else "Undone"
    _report(executor, f"{verb}: {_reverse(executor)}.", before)


@contextmanager
def step_back(executor: Executor) -> Iterator[None]:
    """Takes the last command back for another to replace it. Only those who then stand again are reported."""
    before = {model.name for model in view_of(executor.looking(PUBLIC)).models}
    lost = executor.looking(PUBLIC).state.models
    executor.say(f"Amended: it was {_reverse(executor)}.", "warning", PUBLIC)
    yield
    after = view_of(executor.looking(PUBLIC))
    if back := [model for model in after.models if model.name not in before and model.name in lost]:
        executor.say(_where_to_put(executor, back, after), "warning", PUBLIC)


def _reverse(executor: Executor) -> str:
    """Returns what it has taken back."""
    if paused := executor.position.paused:
        executor.wait(None)
        return in_public([paused.call, *paused.then])
    if not (step := executor.position.history.done):
        raise Refusal("There is nothing to undo.")
    executor.record("undo")
    executor.update(state=patched(executor.position.state, step.changes, backward=True))
    return step.command


@command(Kind.GAME, "redo")
def redo(executor: Executor) -> None:
    """Do again what was undone, with the same result."""
    before, history = view_of(executor.looking(PUBLIC)), executor.position.history
    if history.waiting:
        raise Refusal("Answer the question first, or cancel its command with undo.")
    if not history.undone:
        raise Refusal("There is nothing to redo.")
    executor.record("redo")
    executor.update(state=patched(executor.position.state, history.undone.changes))
    _report(executor, f"Redone: {history.undone.command}.", before)


def _report(executor: Executor, heading: str, before: View) -> None:
    """The real table holds only what the public can see."""
    after = view_of(executor.looking(PUBLIC))
    was, now = ({m.name: m for m in view.models if m.layer == "surface"} for view in (before, after))
    put = [model for name, model in now.items() if name not in was or was[name].at != model.at]
    lines = [heading]
    if put:
        lines.append(_where_to_put(executor, put, after))
    if gone := [model for name, model in was.items() if name not in now]:
        lines.append(f"Take off {listed(name for name, _ in _grouped(gone, before))}.")
    if after.turn != before.turn:
        lines.append(f"It is turn {after.turn}." if after.turn else "The game is in set-up.")
    marks = [mark("arrow", was[m.name].at, m.at) if m.name in was else mark("victim", m.at) for m in put]
    text = " ".join(lines)
    executor.note_down([Entry(text, "warning", PUBLIC, Ruling(verdict=text, marks=tuple(marks)))])
    _warn_of_what_was_seen(executor, before, after)
    executor.clients = {name: Client(client.viewer) for name, client in executor.clients.items()}


def _where_to_put(executor: Executor, models: list[ModelView], view: View) -> str:
    groups = list(_grouped(models, view))
    if not executor.position.table.tracked:
        return f"Put back {listed(name for name, _ in groups)}."
    return f"Put {listed(f'{name} at {view.place(centre(m.at for m in some))}' for name, some in groups)}."


def _grouped(models: list[ModelView], view: View) -> Iterator[tuple[str, list[ModelView]]]:
    for unit in view.units:
        some = [model for model in models if model.unit == unit.name]
        if len(some) > _MOST_LISTED:
            yield f"{len(some)} of {unit.name}", some
        elif view.surface.counters and len(some) == len(unit.models) and len({model.hex for model in some}) == 1:
            yield unit.name, some
        else:
            yield from ((model.name, [model]) for model in some)


def _warn_of_what_was_seen(executor: Executor, before: View, after: View) -> None:
    if seen := before.drawn[len(after.drawn) :]:
        executor.say(f"{listed(seen)} goes back on the deck, but the players have seen it.", "warning", PUBLIC)
    lost_from_view = {f.name for f in before.fixtures} - {f.name for f in after.fixtures}
    hidden = [f.name for f in executor.position.table.fixtures() if f.name in lost_from_view]
    known = {model.name for model in before.models if model.profile}
    if masked := sum(model.name in known and not model.profile for model in after.models):
        hidden.append(f"the type of {counted(masked, 'model')}")
    if hidden:
        executor.say(f"Hidden again, though the players have seen: {listed(hidden)}.", "warning", PUBLIC)


COMMANDS = [undo, redo]
