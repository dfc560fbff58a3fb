"""Help, written from the commands' own declarations."""

from referee.engine.commands.command import Command, Kind
from referee.engine.commands.parsing import Vocabulary

_IN_INCHES = """\
  30,20       a point: inches east and north of the south-west corner
  9e  7@2h    a vector: inches, then a compass point or a clock hour
  a  a.2      a unit, and one of its models; a role may stand for the number
  kill 2      a result from the table, in place of dice (short: k2 s1)"""
_ON_HEXES = """\
  0808        a hex: its column, then its row
  3ne         so many hexes, then n, ne, se, s, sw or nw
  i1  i1.2    a unit, and one of its squads or parts; h1,h2 is two units
  x  d  ne    a result from the table, in place of the die"""
_SIGNS = """\
  =           answers a question; alone, the program rolls or chooses
  !           at the end, overrides a refusal
  ;  #        between commands; before a comment"""


def _heading(command: Command) -> str:
    return command.verb + "".join(f", {alias}" for alias in command.aliases if len(alias) == 1)


def overview(vocabulary: Vocabulary, *, on_hexes: bool) -> str:
    lines = []
    for kind in Kind:
        commands = [command for command in vocabulary.commands if command.kind is kind]
        lines += [kind.value, *(f"  {_heading(c):<11} {c.summary.split('. ')[0].rstrip('.')}" for c in commands)]
    return "\n".join(
        [*lines, "Words", _ON_HEXES if on_hexes else _IN_INCHES, _SIGNS, "Type help and a command for more: help move"]
    )


def command_help(command: Command) -> str:
    paragraphs = [" ".join(paragraph.split()) for paragraph in command.help.split("\n\n")]
    also = [f"Also: {', '.join(command.aliases)}"] if command.aliases else []
    examples = ["Examples", *(f"  {example}" for example in command.examples)]
    return "\n".join([*command.usage, *(f"  {text}" for text in (*paragraphs, *also)), *examples])


def reference(vocabulary: Vocabulary) -> str:
    """The same help as Markdown, for the manual."""
    lines = []
    for kind in (kind for kind in Kind if any(command.kind is kind for command in vocabulary.commands)):
        lines += [f"## {kind.value}", ""]
        for command in (command for command in vocabulary.commands if command.kind is kind):
            lines += [f"### {command.verb}", "", "```text", *command.usage, "```", "", command.help, ""]
            if command.aliases:
                lines += ["Also: " + ", ".join(f"`{alias}`" for alias in command.aliases), ""]
            if command.examples != (command.verb,):
                lines += ["Examples: " + ", ".join(f"`{example}`" for example in command.examples), ""]
    return "\n".join(lines)
