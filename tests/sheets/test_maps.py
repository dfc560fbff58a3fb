"""The map that pages, sheets and reports share."""

from dataclasses import replace
from xml.etree.ElementTree import fromstring

from referee.engine.rulings import mark
from referee.geometry.points import Point
from referee.sheets.maps import map_svg
from tests.web.games import hostile


def labels(svg):
    return [text.text for text in fromstring(svg).iter("text")]


def test_terrain_cannot_be_given_markup_for_a_name(umpire):
    umpire.do("terrain woods circle 30,30 4")
    umpire.game.send("rename woods <b>x</b>")
    assert [feature.name for feature in umpire.game.view.ground.features if "<" in feature.name] == []


def test_a_hostile_label_or_title_stays_text_however_it_got_there(umpire):
    view = replace(umpire.game.view, title=hostile("title"))
    svg = map_svg(view, [mark("flag", Point(9, 9), label=hostile("label"))])
    assert hostile("label") in labels(svg)
    assert fromstring(svg).get("aria-label").endswith(hostile("title"))


def test_two_markers_of_one_name_are_both_labelled(umpire):
    strikes = [mark("cross", Point(x, 20), label="nuke") for x in (10, 50)]
    assert labels(map_svg(umpire.game.view, strikes)).count("nuke") == 2
