"""The manual's pages that are written from the program. To rewrite them: python -m tests.docs.pages"""

from pathlib import Path

from referee import open_game
from referee.engine.commands import Vocabulary
from referee.game.manual import reference
from referee.tui import screen_commands

DOCS = Path(__file__).parents[2] / "docs"
GENERATED = "<!-- Written by `python -m tests.docs.pages`. Edit {} and run that. -->"


def commands():
    vocabulary = Vocabulary([*open_game("shock-force-blank").vocabulary.commands, *screen_commands.COMMANDS])
    screen_only = ", ".join(f"`{command.verb}`" for command in screen_commands.COMMANDS)
    return f"""{GENERATED.format("the commands' declarations")}
# Commands

The same commands work in `referee play` and `referee run`, except for {screen_only}, which belong to the
screen. [Running a game](running-a-game.md) explains points, vectors, names, results and questions.

{reference(vocabulary)}"""


def _table(heading, rules):
    rows = [f"## {heading}", "", "| Topic | Basis | Rule | Our ruling |", "|---|---|---|---|"]
    for name, rule in rules.items():
        text = " ".join(filter(None, [rule.figures(), rule.worded(rule.text)]))
        printed, ours = ("", text) if rule.basis == "house" else (text, rule.worded(rule.house))
        rows.append(f"| `{name}` | {rule.basis} | {printed} | {ours} |")
    return "\n".join(rows)


def shock_force():
    book = open_game("shock-force-blank").ruleset.book
    topics = book.topics()

    def among(rules):
        return {name: rule for name, rule in topics.items() if any(rule is other for other in rules)}

    options = [
        f"| `{name}` | {', '.join([*option.choices, *['a number'] * option.counts])} | {option.text} |"
        for name, option in book.options.items()
    ]
    squads = [f"| `{name}` | {', '.join(squad.models)} |" for name, squad in book.squads.items()]
    sections = [
        "## Options\n\nSet one with `set NAME VALUE`, `--set NAME=VALUE` or on the start screen. "
        "The first choice is the default.\n\n| Option | Choices | Meaning |\n|---|---|---|\n" + "\n".join(options),
        _table("Rules", among([rule for _, rule in book.rules])),
        _table("Terrain", among(book.terrain.values())),
        _table("Profiles", among(book.profiles.values())),
        "## Ready-made squads\n\n| Squad | Models |\n|---|---|\n" + "\n".join(squads),
        _table("Weapons", among(book.weapons.values())),
        _table("Event cards", among(book.cards.values())),
        _table("Items", among(book.items.values())),
    ]
    body = "\n\n".join(sections)
    return f"""{GENERATED.format("rulesets/shock-force.toml")}
# Shock Force: the rules as Referee plays them

{book.credit} VIP Hunt is R. C. Heath's scenario, and Retake Supply Compound is by Dave Foulks. These are
summaries in our own words, and no substitute for their rules. This page gives away VIP Hunt's secret, so
keep it from the bug player.

The conversion needs the Shock Force rulebook, which we do not have. Every rule therefore has a basis, which
`rule TOPIC` and `why` also show. Owners of the book can correct any number with
[house rules](writing-a-scenario.md#house-rules).

| Basis | Meaning |
|---|---|
| conversion | Printed in the conversion |
| base | From Shock Force itself, known at second hand and not checked against the book |
| house | Our own ruling, where the sources are silent or disagree. All base sizes are house rulings |

`4d6kh3` means roll four dice and keep the highest three. `dl` and `dh` drop the lowest and the highest.

{body}
"""


def pages():
    return {"commands.md": commands(), "shock-force.md": shock_force()}


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8")
