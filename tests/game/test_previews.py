"""Previews, menus and the overlay: they show what would happen, and neither change nor give away anything."""

import random

import pytest

from referee.game.overlay import overlay_of
from referee.game.previews import orders_for, preview
from referee.geometry.points import Point
from tests.game.positions import CASES, DUEL, snapshot
from tests.rules.dirtside.tables import Table
from tests.rules.dirtside.underground.test_secrets import LOOKS, ORDERS, SECRETS, a_line, twins
from tests.umpire import Umpire


def places(shown, kind):
    return [mark.points[0] for mark in shown.marks if mark.kind == kind]


@pytest.mark.parametrize("verb", CASES)
def test_a_preview_changes_nothing(verb):
    umpire = CASES[verb].umpire(dice="auto")
    before = snapshot(umpire), umpire.game.position, umpire.game.log
    preview(umpire.game, CASES[verb].line)
    assert (snapshot(umpire), umpire.game.position, umpire.game.log) == before


def test_a_move_s_preview_shows_where_the_move_then_ends(umpire):
    umpire.do("add a squad 10,10", "terrain rocks circle 14,10 1.5")
    shown = preview(umpire.game, "m a 8e")
    umpire.do("m a 8e")
    assert sorted(places(shown, "ghost")) == sorted(model.at for model in umpire.game.view.models)


def test_an_attack_s_preview_gives_its_odds_and_not_its_result():
    umpire = Umpire(dice="auto")
    umpire.do(*DUEL)
    assert "62.2% to kill" in preview(umpire.game, "fire a w1").text


def test_a_preview_never_peeks_at_dice():
    assert len({preview(Umpire(dice="auto", seed=seed).game, "roll 3d6").text for seed in range(5)}) == 1


def test_a_breach_is_foreseen_and_a_part_typed_line_is_not(umpire):
    umpire.do(*DUEL)
    shown = preview(umpire.game, "move a 10n")
    assert (shown.ok, shown.text) == (False, 'The commander (a) needs 10" and has 9".')
    assert preview(umpire.game, "move a 10") is None


def test_a_chain_is_previewed_from_where_its_earlier_commands_lead(umpire):
    umpire.do(*DUEL)
    assert '3"' in preview(umpire.game, "move a 5e; sight a w1").text


@pytest.mark.parametrize("secret", SECRETS)
def test_previews_menus_and_overlays_give_no_secret_away(secret):
    chance, games = random.Random(secret), twins(secret, "mi", dice="auto")
    for line in [a_line(chance, ORDERS + LOOKS) for _ in range(40)]:
        assert preview(games[0], line) == preview(games[1], line), line
    for who, target in (("a", "w1"), ("w1", "a"), ("g", "")):
        assert orders_for(games[0], who, target) == orders_for(games[1], who, target)


def test_a_move_s_preview_finds_no_hole():
    table = Table("add a combat-suit 10,10", "hole h1 15,14", "view mi")
    assert "h1" not in preview(table.game, "move a 20,10").text


def test_the_orders_on_offer_are_those_that_would_be_accepted(umpire):
    umpire.do(*DUEL)
    assert orders_for(umpire.game, "a", "w1") == ["move a to w1", "fire a w1", "charge a w1"]
    assert orders_for(umpire.game, "a") == ["reserve a", "hold a"]
    umpire.do("fire a w1 miss")
    assert "fire a w1" not in orders_for(umpire.game, "a", "w1")


@pytest.mark.parametrize(
    ("game", "lines", "move"),
    [
        ("shock-force-blank", ["add a trooper 10.5,10.5", "terrain rocks rect 14,8 16,13"], 9),
        ("dirtside-blank", ["add a combat-suit 10.5,10.5", "terrain building rect 14,8 16,13"], 10),
    ],
)
def test_the_overlay_shades_sight_and_reach(game, lines, move):
    umpire = Umpire(game)
    umpire.do(*lines)
    overlay = overlay_of(umpire.game, "a.1")

    def shade(x, y):
        square = overlay.square(Point(x, y))
        return square in overlay.seen, square in overlay.reached

    assert shade(10.5, 10.5 + move) == (True, True)
    assert shade(10.5, 11.5 + move) == (True, False)
    assert shade(40.5, 10.5) == (False, False)
    # Round the corner, but within the move.
    assert shade(17.5, 13.5) == (False, True)
    assert shade(10.5 + move, 10.5) == (False, False)
