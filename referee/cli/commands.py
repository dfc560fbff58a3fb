"""The `referee` command line. Each job imports what it needs when it runs, so the others start quickly."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from referee.cli.terminal import require_terminal
from referee.common.errors import Refusal, Unusable
from referee.common.wording import listed, printable

if TYPE_CHECKING:
    from referee.game.game import Game
    from referee.web.serving import Pages


def _read_settings(context: click.Context, option: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    for setting in settings:
        if "=" not in setting:
            raise Unusable(f"--set {setting} has no value. Write it as --set {setting}=VALUE.")
    return dict(setting.split("=", 1) for setting in settings)


def _read_address(context: click.Context, option: click.Parameter, address: str) -> str:
    if address:
        from referee.web.addresses import check_address

        check_address(address)
    return address


_FILE = click.Path(path_type=Path)
_set_option = click.option(
    "--set", "options", multiple=True, callback=_read_settings, metavar="OPTION=VALUE", help="Switch an optional rule."
)
_rules_option = click.option(
    "--rules", "--map", multiple=True, metavar="FILE", help="A file of house rules, or a hex map by its file or name."
)
_output_option = click.option(
    "-o", "--output", type=_FILE, metavar="FILE.html", help="By default, it is named after the game."
)
_json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON in place of text.")


def _game_options(default_view: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    options = [
        click.argument("game"),
        click.option("--seed", type=int, help="Makes the program's dice and cards repeatable."),
        click.option(
            "--dice",
            type=click.Choice(["auto", "table"], case_sensitive=False),
            help="Who rolls: the program (auto, the default) or the players (table).",
        ),
        click.option("--view", default=default_view, show_default=True, help="umpire, public, or a side."),
        click.option("--save", type=_FILE, metavar="FILE", help="Save to this new file."),
        _set_option,
        _rules_option,
        click.option("--bot", "bots", multiple=True, metavar="SIDE", help="Have the program play this side, or all."),
        click.option("--serve", is_flag=True, help="Serve the players' pages, to this computer only."),
        click.option("--lan", is_flag=True, help="Serve them to the local network too, for phones."),
        click.option(
            "--address",
            default="",
            callback=_read_address,
            metavar="N.N.N.N",
            help="As --lan, with this address in the links.",
        ),
        click.option(
            "--allow", multiple=True, metavar="SIDE", help="Let this side, or umpire, give orders from its page."
        ),
        click.option("--port", type=click.IntRange(0, 65535), help="Their port; by default 8765, or one that is free."),
    ]

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def _open(
    game: str, serve: bool, lan: bool, address: str, port: int | None, allow: tuple[str, ...], **arguments: Any
) -> tuple["Game", "Pages"]:
    from referee.bots.open_game import open_game
    from referee.web.serving import Pages

    opened = open_game(game, **arguments)
    pages = Pages(opened)
    for holder in allow:
        if (holder := holder.lower()) not in (holders := [*opened.view.sides, "umpire"]):
            opened.close()
            raise Unusable(f"--allow {holder} names no side of this game. Choose {listed(holders, 'or')}.")
        pages.allow(holder)
    try:
        if serve or lan or address or allow or port is not None:
            opened.notices.append(pages.start(lan=lan, port=port, address=address))
    except Refusal as refusal:
        # The game matters more than its pages.
        opened.notices.append(str(refusal))
    return opened, pages


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="referee")
@click.pass_context
def referee(context: click.Context) -> None:
    """An assistant for the umpire of a tabletop miniatures game. Alone, it opens the start screen."""
    if not context.invoked_subcommand:
        require_terminal()
        from referee.tui.app import run_app

        run_app()


@referee.command()
@_game_options(default_view="public")
def play(**arguments: Any) -> None:
    """Umpire GAME at the table screen. GAME is a scenario's name, a scenario file or a save."""
    from referee.game.opening.catalogue import find_game

    find_game(arguments["game"])
    require_terminal()
    from referee.tui.app import run_app

    run_app(*_open(autosave=True, **arguments))


@referee.command()
@_game_options(default_view="umpire")
@_json_option
def run(as_json: bool, **arguments: Any) -> None:
    """Play GAME with no screen: table commands on standard input, replies on standard output."""
    from referee.cli.script import run_script

    sys.exit(0 if run_script(_open(**arguments)[0], as_json=as_json) else 1)


@referee.command("print")
@click.argument("game")
@_output_option
@click.option("--view", default="umpire", show_default=True, help="Whose secrets to include, on a page of their own.")
@click.option("--seed", type=int, help="For a scenario whose secrets are laid at random.")
@_set_option
@_rules_option
@_json_option
def print_(game: str, output: Path | None, as_json: bool, **arguments: Any) -> None:
    """Write sheets for setting up GAME and for playing it on paper, as a web page to print."""
    from referee.cli.paper import print_sheets

    _wrote(print_sheets(game, output, **arguments), as_json=as_json)


@referee.command()
@click.argument("save")
@_output_option
@click.option("--view", default="public", show_default=True, help="umpire, public, or a side.")
@_json_option
def report(save: str, output: Path | None, view: str, as_json: bool) -> None:
    """Write the battle report of a saved game, as one web page."""
    from referee.cli.paper import write_report

    _wrote(write_report(save, output, view=view), as_json=as_json)


@referee.command()
@click.argument("save")
@click.option("--view", default="public", show_default=True, help="umpire, public, or a side.")
@click.option("--step", type=click.IntRange(0), metavar="N", help="Go to this step, of those that the view saw.")
@click.option("--branch", type=_FILE, metavar="FILE", help="Write the game up to that step as a new save.")
@_json_option
def replay(**arguments: Any) -> None:
    """Step through a saved game, by order or by turn. It never changes the save."""
    from referee.cli.replay import replay as replay_save

    replay_save(**arguments)


@referee.command()
@click.argument("scenario")
@click.option("--games", type=click.IntRange(1, 1_000_000), default=100, show_default=True, help="How many to play.")
@click.option(
    "--seed", type=int, default=1, show_default=True, help="Of the first game. Each of the rest has the next."
)
@click.option("--vary", default="", metavar="NAME=A,B", help="Compare values of an option, a unit's number, or a rule.")
@click.option("--even", default="", metavar="NAME=LOW..HIGH", help="Search for the number that makes the game even.")
@click.option(
    "--nudge",
    is_flag=False,
    flag_value="all",
    default="",
    metavar="[each|NAME]",
    help="See if the result hangs on the layout: move everything by an inch or a hex, or each thing in turn, or one.",
)
@click.option("--random", "at_random", multiple=True, metavar="SIDE", help="Play this side, or all, at random.")
@_set_option
@_rules_option
@click.option("--jobs", type=click.IntRange(1, 256), help="How many cores to use; by default, all.")
@click.option("-o", "--output", type=_FILE, metavar="FILE.html", help="Also write charts and maps.")
@click.option("--save", type=_FILE, metavar="FILE", help="With --games 1, save that game.")
@_json_option
def simulate(**arguments: Any) -> None:
    """Have bots play SCENARIO many times, to see how even it is. Ctrl-C gives the results so far."""
    from referee.cli import simulating

    simulating.simulate(**arguments)


def _wrote(path: Path, *, as_json: bool) -> None:
    click.echo(json.dumps({"path": str(path)}) if as_json else printable(f"Wrote {path}. Open it in a browser."))


@referee.command("list")
@_json_option
def list_games(as_json: bool) -> None:
    """List the scenarios and your saved games."""
    from referee.cli.listing import listing_data, listing_text

    click.echo(json.dumps(listing_data()) if as_json else listing_text())


@referee.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@_json_option
def check(files: tuple[str, ...], as_json: bool) -> None:
    """Report every fault in scenario and house-rules files, with its line and its cure."""
    from referee.cli.checking import check_files

    sys.exit(0 if check_files([*map(_file_to_check, files)], as_json=as_json) else 1)


def _file_to_check(name: str) -> str:
    """It may be the name of a game, or any name that --rules takes."""
    from referee.files.builtin_names import file_that_holds
    from referee.game.opening.catalogue import find_game, find_rules

    try:
        return str(find_game(name))
    except Unusable:
        own = find_rules(name)
        return str(own if own != Path(name) else file_that_holds(name) or name)


@referee.command()
@click.argument("name")
@click.option("--from", "source", required=True, metavar="SCENARIO", help="The scenario to copy.")
def new(name: str, source: str) -> None:
    """Start a scenario of your own from a copy. A NAME that ends in .toml is a file; any other is listed by name."""
    from referee.game.commands.own_scenarios import new_scenario

    path = new_scenario(name, source)
    click.echo(printable(f'Wrote {path}\nEdit it, or set it up on screen with: referee play "{path}"'))


@referee.command()
@click.argument("kind", type=click.Choice(["scenario", "rules"], case_sensitive=False), default="scenario")
@click.option("--ruleset", help="The game that it is for; by default, the first.")
def schema(kind: str, ruleset: str | None) -> None:
    """Print a JSON Schema, with which an editor can complete and check a scenario or house-rules file."""
    from referee.files.schema import rules_schema, scenario_schema
    from referee.rules.registry import RULESETS

    describe = scenario_schema if kind == "scenario" else rules_schema
    click.echo(json.dumps(describe(ruleset or next(iter(RULESETS))), indent=2))


@referee.command()
@click.argument("pools", nargs=-1, metavar="[ATTACK DEFENCE]")
@click.option("--chits", type=int, help="How many chits one hit draws.")
@click.option("--valid", metavar="COLOURS", help="The colours that count, such as red,yellow or all.")
@click.option("--armour", "--armor", type=int, help="The target's armour, or the total that removes infantry.")
@click.option("--infantry", is_flag=True, default=None, help="The target is an infantry team.")
@click.option("--scale", type=float, help="What the chits are multiplied by, such as 2 or 0.5.")
@click.option("--attack", type=float, help="The strength of an attack on a results table.")
@click.option("--defence", "--defense", type=int, help="The strength of its target.")
@_json_option
def odds(pools: tuple[str, ...], as_json: bool, attack: float | None, defence: int | None, **hit: Any) -> None:
    """Exact odds: of one pool of dice against another, such as 4d6kh3 3d6; of a draw of chits; or of an attack."""
    from referee.cli.odds import show_attack, show_chits, show_opposed

    chits, strengths = any(value is not None for value in hit.values()), (attack, defence) != (None, None)
    if bool(pools) + chits + strengths > 1:
        raise Unusable("Give either two pools of dice, or --chits, or --attack, not both.")
    if chits:
        show_chits(**hit, as_json=as_json)
    elif strengths:
        show_attack(attack, defence, as_json=as_json)
    else:
        show_opposed(pools, as_json=as_json)
