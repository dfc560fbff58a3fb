"""Help, written from the commands' own declarations."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.engine.book import Book
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.grammar import Sort
from referee.engine.commands.parsing import Vocabulary
from referee.engine.ruleset import AnyRuleset
from referee.engine.state import State
from referee.reading.language import key
from referee.reading.lexicon import lexicon_of

_SIGNS = """\
  =           answers a question; alone, the program rolls or chooses
  !           at the end, overrides a refusal
  ;  #        between commands; before a comment"""


def with_examples_for(command: Command, ruleset: AnyRuleset, state: State[Any]) -> Command:
    """Puts this game's own names for {side}, {profile} and {terrain} in the examples of a shared command."""
    if "{" not in "".join(command.examples):
        return command
    book = ruleset.book
    names = {"side": [*ruleset.sides(state)][-1:], "profile": [*book.recruits()][:1], "terrain": [*book.terrain][:1]}
    examples = tuple(
        example.format_map({blank: "".join(name) for blank, name in names.items()}) for example in command.examples
    )
    return replace(command, examples=examples)


def _heading(command: Command) -> str:
    return command.verb + "".join(f", {alias}" for alias in command.aliases if len(alias) == 1)


def summaries(commands: Sequence[Command]) -> str:
    return "\n".join(f"  {_heading(each):<11} {_first_sentence(each.summary)}" for each in commands)


def commands_about(word: str, vocabulary: Vocabulary, book: Book) -> list[Command]:
    """Those that the word is another name for, or else those whose help has it."""
    meanings = lexicon_of(book, vocabulary).meanings.get(key(word), ())
    verbs = {meaning.plain.partition(" ")[0] for meaning in meanings if meaning.sort is Sort.VERB}
    texts = ((each, " ".join([each.help, *each.examples])) for each in vocabulary.commands)
    return [each for each in vocabulary.commands if each.verb in verbs] or [
        each for each, text in texts if key(word) in map(key, re.findall(r"\w+", text))
    ]


def overview(vocabulary: Vocabulary, notation: str) -> str:
    lines = []
    for kind in Kind:
        commands = [command for command in vocabulary.commands if command.kind is kind]
        lines += [kind.value, summaries(commands)]
    return "\n".join([*lines, "Words", notation, _SIGNS, "Type help and a command for more: help move"])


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


def _first_sentence(text: str) -> str:
    """With no full stop. That of `M.I.` ends nothing."""
    return re.split(r"(?<![A-Z])\.(?: |$)", text)[0]
