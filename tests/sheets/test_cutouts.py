"""Templates that are too big for a page."""

import re
from collections import Counter
from xml.etree.ElementTree import fromstring

import pytest
import shapely

from referee import open_game
from referee.engine.kit import Template
from referee.sheets.cutouts import cutout
from referee.sheets.printing import sheets_html
from tests.sheets.reading import sections_of

ACROSS_A4, DOWN_LETTER = (210 - 20) / 25.4, 11 - 20 / 25.4
"""In inches, inside margins of 10 mm."""


def windows(radius):
    return [fromstring(picture).find("svg") for picture in cutout(Template("Blast", [radius])).pictures]


def shown_in(window):
    left, top, width, height = map(float, window.get("viewBox").split())
    return shapely.box(left, top, left + width, top + height)


@pytest.mark.parametrize(("radius", "pages"), [(3, 1), (4, 2), (5, 2), (6, 4), (9, 6)])
def test_a_template_takes_few_pages_and_each_fits_both_papers(radius, pages):
    pictures = [fromstring(picture) for picture in cutout(Template("Blast", [radius])).pictures]
    assert len(pictures) == pages
    assert max(float(picture.get("width").removesuffix("in")) for picture in pictures) <= ACROSS_A4
    assert max(float(picture.get("height").removesuffix("in")) for picture in pictures) <= DOWN_LETTER


@pytest.mark.parametrize("radius", [4, 6, 9])
def test_the_tiles_cover_the_whole_template_and_overlap(radius):
    tiles = windows(radius)
    circle = tiles[0].find("svg/circle")
    whole = shapely.Point(float(circle.get("cx")), float(circle.get("cy"))).buffer(radius)
    assert shapely.union_all([shown_in(tile) for tile in tiles]).covers(whole)
    assert shown_in(tiles[0]).bounds[2] - shown_in(tiles[1]).bounds[0] == pytest.approx(0.5, abs=0.001)


@pytest.mark.parametrize(("radius", "joins"), [(4, 1), (6, 4), (9, 7)])
def test_each_join_has_two_crosses_that_are_on_both_of_its_tiles(radius, joins):
    crosses = Counter()
    for tile in windows(radius):
        for cross in tile.findall("path[@class='cross']"):
            x, y = (round(float(each), 2) for each in re.match(r"M([\d.]+),([\d.]+)", cross.get("d")).groups())
            assert shown_in(tile).contains(shapely.Point(x, y))
            crosses[x, y] += 1
    assert list(crosses.values()) == [2] * 2 * joins


def test_a_map_of_our_own_is_printed_to_play_on_and_a_published_one_is_not():
    assert "2014" in sections_of(sheets_html(open_game("badlands")))["templates"]
    assert "templates" not in sections_of(sheets_html(open_game("ogre-mk3")))
    assert "<figure" not in sheets_html(open_game("diversion"))


def tokens_of(game):
    return Counter(re.findall(r'class="token"><b>(.*?)</b>(.*?)</span>', sheets_html(game)))


def test_the_whole_pot_of_chits_is_there_to_cut_out():
    chits = tokens_of(open_game("bug-hunt", view="public"))
    assert chits.total() == 50 + 25 + 25 + 19
    assert [chits[str(worth), "red"] for worth in range(4)] == [5, 20, 15, 10]
    assert [chits["!", kind] for kind in ("boom", "mobility", "target", "firer")] == [5, 7, 5, 2]


def test_the_tarantuloids_have_counters_for_the_cup_and_the_map():
    assert tokens_of(open_game("diversion")) == {
        ("s", "2/1 D2 M1"): 10,
        ("l", "3/4 D2 M0"): 2,
        ("W", "6/8 D1 M0"): 1,
        ("C", "D0 M0"): 6,
        ("C", "D1 M0"): 2,
    }
