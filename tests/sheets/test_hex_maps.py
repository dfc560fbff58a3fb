"""Hex maps on the pages and on paper."""

import re

from referee import open_game
from referee.sheets.maps import map_svg
from referee.sheets.printing import sheets_html
from referee.web.outlook import Snapshot
from referee.web.pages import board
from referee.web.serving import Pages


def test_the_classic_map_has_all_its_hexes_numbered():
    numbers = re.findall(r">([0-9]{4})<", map_svg(open_game("ogre-blank").view))
    assert (len(set(numbers)), min(numbers), max(numbers)) == (322, "0101", "1521")


def test_the_attackers_page_is_the_same_however_the_defenders_and_nukes_were_dealt():
    def page(seed, side):
        game = open_game("badlands", seed=seed)
        return board(Snapshot.of(game).outlook(side, game.ruleset), game.ruleset)

    assert page(1, "combine") == page(2, "combine")
    assert page(1, "paneurope") != page(2, "paneurope")


def test_a_printed_record_sheet_has_a_box_for_each_part_with_the_losses_crossed():
    game = open_game("ogre-mk3")
    game.send("record o1 treads 40")
    records = sheets_html(game).partition('id="records"')[2].partition("</section>")[0]
    assert (records.count("☒"), records.count("☐")) == (5, 1 + 4 + 2 + 8 + 40)


def test_a_printed_stand_in_says_that_it_is_one():
    assert "stand-in of our own, and not the printed map" in sheets_html(open_game("badlands"))


def test_a_late_player_gets_a_link_of_his_own():
    with open_game("exercise-t") as game:
        Pages(game).start(port=0)
        assert "latecomers" in game.send("join latecomers").text.lower()
        assert set(game.send("links").data["links"]) == {"public", "red", "blue", "green", "latecomers"}
