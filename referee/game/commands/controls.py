"""Commands about the game itself: views, dice, notes and help."""

from referee.common.fields import NAME
from referee.common.wording import slug
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.book import require
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.commands.rights import LAPTOP
from referee.engine.explanations import explain_rulings
from referee.engine.rulings import Entry, Ruling
from referee.game.commands.help import command_help, commands_about, overview, summaries
from referee.game.executor import Executor

_VIEWER = Slot(
    "a view (umpire, public or a side)", NAME, lambda play, text: slug(text), lambda view: view.words["viewer"]
)
_VERB = Slot("a command", r"\S+", words=lambda view: view.words["verb"])
_SECRET_NOTE = "a secret note"


@command(
    Kind.GAME,
    "view viewer:NAME",
    aliases=["v"],
    examples=["view umpire", "view public"],
    slots={"NAME": _VIEWER},
    by=LAPTOP,
)
def view(executor: Executor, viewer: str) -> None:
    """See the game as the umpire, the public or one side does."""
    require(viewer, dict.fromkeys([PUBLIC, UMPIRE, *executor.looking().sides]), "view")
    executor.client = executor.client._replace(viewer=viewer)
    executor.tell(f"This is the {viewer} view.")


@command(Kind.GAME, "dice auto", "dice table", examples=["dice table"])
def dice(executor: Executor, table: bool = False) -> None:
    """Have the program roll the dice, or ask for those rolled at the table."""
    executor.record("dice", mode="table" if table else "auto")
    executor.say("Dice are rolled at the table." if table else "The program rolls the dice.")
    executor.restart()


@command(
    Kind.GAME,
    "note secret TEXT",
    "note TEXT",
    examples=["note Lunch at turn 6", 'note secret "h2 is a decoy; #1"'],
    secret=lambda play, words: words.lower().startswith("secret "),
)
def note(executor: Executor, text: str, secret: bool = False) -> None:
    """Write a note in the log. A secret one, or one marked with /, shows only in the umpire's view.

    Put it in double quotes if it has a ; or a #.
    """
    secret = secret or executor.in_secret
    executor.record("do", command=_SECRET_NOTE if secret else f"note {text}", answers=[], changes=[])
    executor.say(f"Note: {text}", "note", UMPIRE if secret else PUBLIC)
    if secret and executor.viewer != UMPIRE:
        executor.tell("Noted in secret.")


@command(Kind.GAME, "why", aliases=["y"], by=PUBLIC)
def why(executor: Executor) -> None:
    """The working of the last ruling: measurements, modifiers, dice and basis."""
    viewer = executor.viewer
    rulings = [e.ruling for e in executor.client.last_rulings if e.ruling and may_see(viewer, e.audience)]
    if not rulings:
        executor.tell("There is no ruling to explain yet.")
        return
    text = explain_rulings(executor.ruleset.book, rulings, viewer)
    marks = tuple(mark for ruling in rulings for mark in ruling.marks)
    executor.output.append(Entry(text, "plain", viewer, Ruling(verdict=text, marks=marks)))
    executor.data["rulings"] = [ruling.model_dump(mode="json", exclude={"marks"}) for ruling in rulings]


@command(Kind.GAME, "help [COMMAND]", aliases=["h", "?"], examples=["help move"], slots={"COMMAND": _VERB}, by=PUBLIC)
def help_(executor: Executor, command: str = "") -> None:
    """List the commands, or explain one. Any other word finds the commands that have to do with it."""
    vocabulary, notation = executor.vocabulary, executor.ruleset.surface_type.notation
    if not command:
        executor.tell(overview(vocabulary, notation))
    elif not vocabulary.get(command) and (related := commands_about(command, vocabulary, executor.ruleset.book)):
        executor.tell(command_help(related[0]) if len(related) == 1 else summaries(related))
    else:
        executor.tell(command_help(vocabulary.find(command)))


COMMANDS = [why, view, dice, note, help_]
