"""Commands about the game itself: views, dice, notes and help."""

from referee.common.fields import NAME
from referee.common.wording import slug
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.book import require
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.explanations import explain_rulings
from referee.engine.rulings import Entry, Ruling
from referee.game.executor import Draft
from referee.game.help import command_help, overview

_VIEWER = Slot(
    "a view (umpire, public or a side)", NAME, lambda play, text: slug(text), lambda view: view.words["viewer"]
)
_VERB = Slot("a command", r"\S+", words=lambda view: view.words["verb"])
_SECRET_NOTE = "a secret note"


@command(Kind.GAME, "view viewer:NAME", aliases=["v"], examples=["view umpire", "view public"], slots={"NAME": _VIEWER})
def view(draft: Draft, viewer: str) -> None:
    """See the game as the umpire, the public or one side does."""
    require(viewer, dict.fromkeys([PUBLIC, UMPIRE, *draft.looking().sides]), "view")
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
    vocabulary, on_hexes = draft.vocabulary, draft.ruleset.scenario.ON_HEXES
    draft.tell(command_help(vocabulary.find(command)) if command else overview(vocabulary, on_hexes=on_hexes))


COMMANDS = [why, view, dice, note, help_]
