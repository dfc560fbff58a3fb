"""The manual's pages that are written from the program. To rewrite them: python -m tests.docs.pages"""

from collections import Counter
from pathlib import Path
from unittest.mock import patch

from referee import open_game
from referee.engine.commands.parsing import Vocabulary
from referee.game.commands.help import reference
from referee.rules.shockforce.ruleset import ShockForce
from referee.tui import screen_commands
from referee.web.serving import Pages

DOCS = Path(__file__).parents[2] / "docs"
GENERATED = "<!-- Written by `python -m tests.docs.pages`. Edit {} and run that. -->"


def shared_commands():
    with patch.object(ShockForce, "extensions", ()):
        game = open_game("shock-force-blank")
    Pages(game)
    shared = [command for command in game.vocabulary.commands if command not in game.ruleset.commands]
    screen_only = ", ".join(f"`{command.verb}`" for command in screen_commands.COMMANDS)
    return f"""{GENERATED.format("the commands' declarations")}
# Commands of every game

Each game adds its own: [Shock Force](shock-force-commands.md), [Dirtside II](dirtside-commands.md),
[Ogre](ogre-commands.md). The examples here use Shock Force's words, and `help` gives those of the game in hand.
[Running a game](running-a-game.md) explains points, vectors, names, results and questions. On a hex map, Ogre's
own commands replace those that work in inches.

All work in `referee play` and `referee run` alike, except for those that belong to the screen:
{screen_only}.

{reference(Vocabulary([*shared, *screen_commands.COMMANDS]))}"""


def own_commands(blank):
    game = open_game(blank)
    ruleset, common = game.ruleset, {command.function for command in open_game("shock-force-blank").vocabulary.commands}
    own = [c for c in game.vocabulary.commands if c in ruleset.commands or c.function not in common]
    return f"""{GENERATED.format("the commands' declarations")}
# Commands of {ruleset.book.title.partition(":")[0]}

These are as well as the [commands of every game](commands.md).

{reference(Vocabulary([*own, *ruleset.extensions]))}"""


def _table(heading, rules):
    rows = [f"## {heading}", "", "| Topic | Basis | Rule | Our ruling |", "|---|---|---|---|"]
    for name, rule in rules.items():
        text = " ".join(filter(None, [rule.figures(), rule.worded(rule.text)]))
        printed, ours = ("", text) if rule.basis == "house" else (text, rule.worded(rule.house))
        rows.append(f"| `{name}` | {rule.basis} | {printed} | {ours} |")
    return "\n".join(rows)


def _rules_page(book, introduction, notation, **more):
    """`more` gives the game's own sections, under their headings."""
    topics = book.topics()

    def among(rules):
        return {name: rule for name, rule in topics.items() if any(rule is other for other in rules)}

    options = [f"| `{name}` | {', '.join(option.allowed)} | {option.text} |" for name, option in book.options.items()]
    squads = [
        f"| `{name}` | {', '.join(f'{count} {profile}' for profile, count in Counter(squad.models).items())} |"
        for name, squad in book.squads.items()
    ]
    sections = [
        "## Options\n\nSet one with `set NAME VALUE`, `--set NAME=VALUE` or on the start screen. "
        "The first choice is the default.\n\n| Option | Choices | Meaning |\n|---|---|---|\n" + "\n".join(options),
        _table("Rules", among([rule for _, rule in book.rules])),
        _table("Terrain", among(book.terrain.values())),
        _table("Profiles", among(book.profiles.values())),
        "## Ready-made squads\n\n| Squad | Models |\n|---|---|\n" + "\n".join(squads),
        *(_table(heading.replace("_", " "), among(rules.values())) for heading, rules in more.items()),
    ]
    game, body = book.title.partition(":")[0], "\n\n".join(sections)
    bases = "" if hasattr(book, "maps") else ". All base sizes are house rulings"
    return f"""{GENERATED.format(f"rulesets/{book.ruleset}.toml")}
# {game}: the rules as Referee plays them

{book.credit} {introduction}

The conversion needs the {game} rulebook, which we do not have. Every rule therefore has a basis, which
`rule TOPIC` and `why` also show. Owners of the book can correct any number with
[house rules](writing-a-scenario.md#house-rules).

| Basis | Meaning |
|---|---|
| conversion | Printed in the conversion |
| base | From {game} itself, known at second hand and not checked against the book |
| house | Our own ruling, where the sources are silent or disagree{bases} |

{notation}

{body}
"""


def shock_force():
    book = open_game("shock-force-blank").ruleset.book
    return _rules_page(
        book,
        """VIP Hunt is R. C. Heath's scenario, and Retake Supply Compound is by Dave Foulks. These are
summaries in our own words, and no substitute for their rules. This page gives away VIP Hunt's secret, so
keep it from the bug player.""",
        "`4d6kh3` means roll four dice and keep the highest three. `dl` and `dh` drop the lowest and the highest.",
        Weapons=book.weapons,
        Event_cards=book.cards,
        Items=book.items,
    )


def dirtside():
    book = open_game("dirtside-blank").ruleset.book
    return _rules_page(
        book,
        """These are summaries in our own words, and no substitute for his rules or theirs. The four
kinds of battle are his; their forces, tables and lengths are ours. The tests check the chit pot against Mikko
Kurki-Suonio's published analysis of it.""",
        "A die that is one lower or higher is the next on the ladder d4, d6, d8, d10, d12.",
        Weapons=book.weapons,
    )


def ogre():
    book = open_game("ogre-blank").ruleset.book
    return _rules_page(
        book,
        """The third article is Badlands. These are summaries in our own words, and no substitute for the rules
or the articles, which count here as the conversion. The base game's figures are those of its Sixth Edition, and
many rest on one witness, the fan implementation Triplanetary-VTT.""",
        "`4/2 D3 M3` is attack 4 at range 2, defence 3 and move 3. `--DDXX` gives the result for each face of the die.",
        Weapons=book.weapons,
        Maps=book.maps,
    )


def pages():
    return {
        "commands.md": shared_commands(),
        "shock-force.md": shock_force(),
        "shock-force-commands.md": own_commands("shock-force-blank"),
        "dirtside.md": dirtside(),
        "dirtside-commands.md": own_commands("dirtside-blank"),
        "ogre.md": ogre(),
        "ogre-commands.md": own_commands("ogre-blank"),
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8")
