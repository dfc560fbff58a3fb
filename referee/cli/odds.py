"""`referee odds`."""

import json
from collections.abc import Mapping
from fractions import Fraction

import click

from referee.common.errors import Unusable


def _show(heading: str, chances: Mapping[str, Fraction], *, as_json: bool, exact: bool = True) -> None:
    if as_json:
        click.echo(json.dumps({name: float(chance) for name, chance in chances.items()}))
        return
    width = max(map(len, chances))
    click.echo(heading)
    for name, chance in chances.items():
        row = f"  {name.replace('_', ' '):<{width}} {float(chance):7.2%}"
        click.echo(f"{row}  {chance}" if exact else row)


def show_opposed(pools: tuple[str, ...], *, as_json: bool) -> None:
    from referee.chance.dice import read_pool
    from referee.chance.odds import opposed

    if len(pools) != 2:
        raise Unusable(
            "Give an ATTACK and a DEFENCE, such as 4d6kh3 3d6; or --chits, --valid and --armour; or --attack."
        )
    attack, defence = map(read_pool, pools)
    result = opposed(attack, defence)
    _show(f"{attack} against {defence}", {"win": result.win, "tie": result.tie, "lose": result.lose}, as_json=as_json)


def _quick_odds(form: str, *numbers: object) -> tuple[str, dict[str, Fraction]]:
    from referee.files.house_rules import printed_book
    from referee.rules.registry import ODDS, ruleset_named

    return ruleset_named(ODDS[form]).quick_odds(printed_book(ODDS[form]), *numbers)


def show_chits(
    chits: int | None,
    valid: str | None,
    armour: int | None,
    scale: float | None,
    *,
    infantry: bool | None,
    as_json: bool,
) -> None:
    if chits is None or valid is None or armour is None:
        raise Unusable("A hit needs --chits, --valid and --armour, such as: --chits 3 --valid red,yellow --armour 2")
    heading, chances = _quick_odds("chits", chits, valid, armour, 1 if scale is None else scale, bool(infantry))
    _show(heading, chances, as_json=as_json, exact=False)


def show_attack(attack: float | None, defence: int | None, *, as_json: bool) -> None:
    if attack is None or defence is None:
        raise Unusable("An attack needs both strengths, such as: --attack 4 --defence 3")
    _show(*_quick_odds("attack", attack, defence), as_json=as_json)
