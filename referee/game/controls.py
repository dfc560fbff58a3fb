"""Commands about the game itself: undo, views, dice, notes and help."""

from referee.common.errors import Refusal
from referee.common.fields import NAME
from referee.common.wording import listed, slug
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.book import require
from referee.engine.commands import Kind, command
from referee.engine.explanations import explain_rulings
from referee.engine.grammar import Slot
from referee.engine.rulings import Entry, Ruling, mark
from referee.engine.viewing import view_of
from referee.engine.views import View
from referee.game.changes import patched
from referee.game.draft import Draft
from referee.game.manual import command_help, overview

_VIEWER = Slot(
    "a view (umpire, public or a side)", NAME, lambda play, text: slug(text), lambda view: view.words["viewer"]
)
_VERB = Slot("a command", r"\S+", words=lambda view: view.words["verb"])
_SECRET_NOTE = "a secret note"


@command(Kind.GAME, "undo", aliases=["u"])
def undo(draft: Draft) -> None:
    """Take back the last command, or cancel the one that is waiting. It says which figures to put back.

    The program's own dice and cards come out the same again. Typed dice are asked for again.
    """
    before, history = view_of(draft.looking()), draft.position.history
    if history.waiting:
        draft.wait(None)
        _report(draft, f"Cancelled: {draft.in_public(history.waiting.command, *history.waiting.then)}.", before)
    elif history.done:
        draft.record("undo")
        draft.update(state=patched(draft.position.state, history.done.changes, backward=True))
        _report(draft, f"Undone: {history.done.command}.", before)
    else:
        raise Refusal("There is nothing to undo.")


@command(Kind.GAME, "redo")
def redo(draft: Draft) -> None:
    """Do again what was undone, with the same result."""
    before, history = view_of(draft.looking()), draft.position.history
    if history.waiting:
        raise Refusal("Answer the question first, or cancel its command with undo.")
    if not history.undone:
        raise Refusal("There is nothing to redo.")
    draft.record("redo")
    draft.update(state=patched(draft.position.state, history.undone.changes))
    _report(draft, f"Redone: {history.undone.command}.", before)


def _report(draft: Draft, heading: str, before: View) -> None:
    """Says how to make the real table match."""
    after = view_of(draft.looking())
    was, now = ({model.name: model.at for model in view.models} for view in (before, after))
    put = {name: at for name, at in now.items() if was.get(name) != at}
    lines = [heading]
    if put:
        lines.append(f"Put {listed(f'{name} at {at}' for name, at in put.items())}.")
    if gone := [name for name in was if name not in now]:
        lines.append(f"Take off {listed(gone)}.")
    if after.turn != before.turn:
        lines.append(f"It is turn {after.turn}." if after.turn else "The game is in set-up.")
    marks = [mark("arrow", was[name], at) if name in was else mark("victim", at) for name, at in put.items()]
    text = " ".join(lines)
    draft.note_down([Entry(text, "warning", PUBLIC, Ruling(verdict=text, marks=tuple(marks)))])
    if seen := before.drawn[len(after.drawn) :]:
        draft.say(f"{listed(seen)} goes back on the deck, but the players have seen it.", "warning")
    draft.update(last_rulings=())


@command(Kind.GAME, "view viewer:NAME", aliases=["v"], examples=["view umpire", "view public"], slots={"NAME": _VIEWER})
def view(draft: Draft, viewer: str) -> None:
    """See the game as the umpire, the public or one side does."""
    require(viewer, dict.fromkeys([PUBLIC, UMPIRE, *draft.ruleset.book.sides]), "view")
    draft.update(viewer=viewer)
    draft.tell(f"This is the {viewer} view.")


@command(Kind.GAME, "dice auto", "dice table", examples=["dice table"])
def dice(draft: Draft, table: bool = False) -> None:
    """Have the program roll the dice, or ask for those rolled at the table."""
    draft.record("dice", mode="table" if table else "auto")
    draft.say("Dice are rolled at the table." if table else "The program rolls the dice.")
    draft.restart()


@command(
    Kind.GAME,
    "note secret TEXT",
    "note TEXT",
    examples=["note Lunch at turn 6", 'note secret "h2 is a decoy; #1"'],
    secret=lambda play, words: words.lower().startswith("secret "),
)
def note(draft: Draft, text: str, secret: bool = False) -> None:
    """Write a note in the log. A secret one shows only in the umpire's view.

    Put it in double quotes if it has a ; or a #.
    """
    draft.record("do", command=_SECRET_NOTE if secret else f"note {text}", answers=[], changes=[])
    draft.say(f"Note: {text}", "note", UMPIRE if secret else PUBLIC)
    if secret and draft.position.viewer != UMPIRE:
        draft.tell("Noted in secret.")


@command(Kind.GAME, "why", aliases=["y"])
def why(draft: Draft) -> None:
    """The working of the last ruling: measurements, modifiers, dice and basis."""
    viewer = draft.position.viewer
    rulings = [e.ruling for e in draft.position.last_rulings if e.ruling and may_see(viewer, e.audience)]
    if not rulings:
        draft.tell("There is no ruling to explain yet.")
        return
    text = explain_rulings(draft.ruleset.book, rulings, viewer)
    marks = tuple(mark for ruling in rulings for mark in ruling.marks)
    draft.entries.append(Entry(text, "plain", viewer, Ruling(verdict=text, marks=marks)))
    draft.data["rulings"] = [ruling.model_dump(mode="json", exclude={"marks"}) for ruling in rulings]


@command(Kind.GAME, "help [COMMAND]", aliases=["h", "?"], examples=["help move"], slots={"COMMAND": _VERB})
def help_(draft: Draft, command: str = "") -> None:
    """List the commands, or explain one."""
    vocabulary = draft.vocabulary
    draft.tell(command_help(vocabulary.find(command)) if command else overview(vocabulary))


COMMANDS = [undo, redo, why, view, dice, note, help_]
