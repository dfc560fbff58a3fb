"""Units, sides and terrain differ on any terminal and to any eye, and nothing on the map hides anything else."""

import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.color import Color, ColorSystem

from referee import open_game
from referee.common.colours import UNITS
from referee.common.plain_signs import with_plain_signs
from referee.geometry.points import Point
from referee.tui.colours import GROUND
from referee.tui.map.backdrop import paint_backdrop
from referee.tui.map.canvas import Canvas, Pen
from referee.tui.map.drawing import draw, pens_of
from referee.tui.map.inks import side_letters, terrain_tints, unit_inks
from referee.tui.map.viewport import Seat, Viewport
from referee.tui.surfaces import key_of
from tests.screens import on_screen, terminal

BLANKS = ["shock-force-blank", "dirtside-blank", "ogre-blank"]
SMALL = Viewport.onto(Seat(72, 48), 46, 15, 1, Point(0, 0))

# Viénot, Brettel and Mollon (1999): another model of colour-blindness than the one that the map uses.
EYES = [
    np.eye(3),
    np.array([[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.00401, -0.00401, 1]]),
    np.array([[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]]),
]
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
NOTICEABLE = 2.3
SYSTEMS = {"full": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}


def lab(colour, system, eye):
    rgb = np.array(Color.parse(colour).downgrade(system).get_truecolor()) / 255
    seen = np.clip(eye @ np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92), 0, 1)
    share = XYZ @ seen / XYZ.sum(axis=1)
    x, y, z = np.where(share > (6 / 29) ** 3, np.cbrt(share), share * 841 / 108 + 4 / 29)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def least_difference(colours, eyes=EYES, palettes=SYSTEMS):
    ways = [(SYSTEMS[palette], eye) for palette in palettes for eye in eyes]
    looks = [[lab(colour, *way) for colour in colours] for way in ways]
    return min(np.linalg.norm(one - other) for seen in looks for one, other in combinations(seen, 2))


def played(*lines, game="shock-force-blank"):
    opened = open_game(game, seed=1)
    for line in lines:
        assert opened.send(line).ok, line
    return opened


def drawn(view, palette):
    canvas = Canvas(SMALL, paint_backdrop(SMALL, view.ground, view.paints, palette))
    draw(canvas, view, ())
    return canvas


def test_any_two_unit_colours_differ_plainly():
    assert least_difference(UNITS.values()) > 4 * NOTICEABLE


def test_neighbours_of_one_colour_get_different_shades_and_distant_units_keep_theirs():
    places = {"w1": "20,20", "w2": "25,20", "w3": "22,25", "w4": "60,40"}
    inks = unit_inks(played(*(f"add {n} warriors {at}; colour {n} red" for n, at in places.items())).view)
    assert least_difference([inks["w1"], inks["w2"], inks["w3"]]) > 4 * NOTICEABLE
    assert inks["w1"] == inks["w4"] == UNITS["red"]


@pytest.mark.parametrize(
    "kinds",
    [
        ("hill", "scrub", "cultivated"),
        ("woods", "dense-woods", "hill"),
        ("road", "urban", "building", "rough"),
        ("swamp", "water", "river", "woods"),
    ],
    ids="-".join,
)
@pytest.mark.parametrize("palette", SYSTEMS)
def test_terrain_that_lies_together_differs(kinds, palette):
    lines = (f"terrain {kind} rect {4 + 16 * n},4 {18 + 16 * n},40" for n, kind in enumerate(kinds))
    papers = drawn(played(*lines, game="dirtside-blank").view, palette).papers
    shown = [papers[row][column] for column, row in (SMALL.cell(Point(10 + 16 * n, 10)) for n in range(len(kinds)))]
    assert least_difference([GROUND, *shown], palettes=[palette]) > 2 * NOTICEABLE


@pytest.mark.parametrize("game", BLANKS)
def test_even_all_of_a_games_terrain_at_once_differs_in_256_colours(game):
    tints = tuple(dict.fromkeys(paint.tint for paint in open_game(game).view.paints.values()))
    assert least_difference([GROUND, *terrain_tints(tints, "256").values()], EYES[:1], ["256"]) > NOTICEABLE


def test_without_colour_one_side_is_underlined():
    pens = pens_of(played("add a squad 10,10", "add w1 warriors 20,10").view)
    assert (pens["a"].underline, pens["w1"].underline) == (False, True)


@on_screen
async def test_with_many_sides_each_counter_has_its_sides_letter():
    units = ("add r1 hvy 0707 for ogre!", "add b1 hvy 1107!", "add t1 hvy 0307 for tarantuloids!")
    game = played(*units, game="ogre-blank")
    letters, sides = side_letters(game.view), {unit.name: unit.side for unit in game.view.units}
    assert len(set(letters.values())) == len(game.view.sides)
    async with terminal(game, (80, 24)) as keyboard:
        rows = keyboard.rows(keyboard.screen.map)
    for name, side in sides.items():
        y, x = next((y, row.index(name)) for y, row in enumerate(rows) if name in row)
        assert letters[side] in rows[y + 1][x - 2 : x]


@given(st.lists(st.tuples(st.floats(20, 40), st.floats(15, 30), st.integers(2, 7)), min_size=1, max_size=25))
def test_a_label_never_covers_or_touches_a_figure_or_another_label(crowd):
    ground = played().view
    canvas = Canvas(SMALL, paint_backdrop(SMALL, ground.ground, ground.paints, "full"))
    for x, y, _ in crowd:
        canvas.sign(Point(x, y), "@", Pen("#ffffff"))
    figures = sum(cell.glyph == "@" for row in canvas.cells for cell in row)
    labels = [(Point(x, y), f"<{'n' * (length - 2)}>") for x, y, length in crowd]
    written = [text for point, text in labels if canvas.label(point, text, Pen("#ffffff"), reach=4)]
    shown = "\n".join("".join(cell.glyph for cell in row) for row in canvas.cells)
    assert shown.count("@") == figures
    assert sorted(re.findall(r"(?<![@>])<n*>(?![@<])", shown)) == sorted(written)
    assert written


@pytest.mark.parametrize("palette", ["full", "none"])
@pytest.mark.parametrize("bend", [5, 17, 29, 44])
def test_a_thin_river_is_unbroken_at_the_smallest_size(bend, palette):
    river = f"terrain river poly 0,40 30,{bend} 72,20 72,20.6 30,{bend + 0.6} 0,40.6"
    cells = drawn(played(river, game="dirtside-blank").view, palette).cells
    wet = {(x, y) for y, row in enumerate(cells) for x, cell in enumerate(row) if cell.glyph in "~▄"}
    reached = edge = {(x, y) for x, y in wet if x == 0}
    while edge := {(x + i, y + j) for x, y in edge for i in (-1, 0, 1) for j in (-1, 0, 1)} & wet - reached:
        reached = reached | edge
    assert max(x for x, _ in reached) == SMALL.columns - 1


@pytest.mark.parametrize("game", BLANKS)
def test_signs_that_differ_still_differ_when_they_are_plain(game):
    ruleset = open_game(game).ruleset
    marks = (line[0] for line in (*ruleset.opening_signs, *ruleset.point_signs, *ruleset.signs, "✗", "╳"))
    signs = {kind.glyph for kind in (*ruleset.book.profiles.values(), *ruleset.book.terrain.values())} | set(marks)
    plain = set(map(with_plain_signs, signs))
    assert len(plain) == len(signs)
    assert all(sign.isascii() for sign in plain)


@pytest.mark.parametrize("game", ["vip-hunt", "bug-hunt", "badlands"])
@on_screen
async def test_plain_signs_leave_nothing_on_the_screen_that_could_be_drawn_wide(game, monkeypatch):
    monkeypatch.setenv("REFEREE_SIGNS", "plain")
    async with terminal(open_game(game, seed=1)) as keyboard:
        assert keyboard.text().isascii()
        await keyboard.enter("signs")
        assert not keyboard.text().isascii()
        await keyboard.enter("signs plain", "key")
        assert keyboard.text().isascii()


@pytest.mark.parametrize("game", ["vip-hunt", "bug-hunt", "diversion", "badlands"])
@on_screen
async def test_the_key_explains_every_sign_on_the_map(game):
    async with terminal(open_game(game, seed=1)) as keyboard:
        signs = {sign for sign in keyboard.text(keyboard.screen.map) if not sign.isascii()}
        key = " ".join(line for lines in key_of(keyboard.game.ruleset).values() for line in lines)
    rulers_and_outlines = set("╶╵▄▂╱╲")
    assert {sign for sign in signs - rulers_and_outlines if not "\u2800" <= sign <= "\u28ff"} <= set(key)
