"""What `referee report` tells of a game."""

import math
import re
from itertools import product
from statistics import mean, pvariance

import pytest

from tests.sheets.reading import sections, words
from tests.umpire import Umpire


@pytest.fixture
def report(paper, tmp_path):
    def play(*lines, game="shock-force-blank", **arguments):
        umpire = Umpire(game, save=tmp_path / "game.referee", **arguments)
        with umpire.game:
            umpire.do(*lines)
        return sections(paper("report", tmp_path / "game.referee"))

    return play


DUEL = ("add a commander 10,10", "add w1 warrior 18,10", "add w1 warrior 20,10", "add w1 warrior 19,12")


def drawn(markup):
    return {
        name: (float(x), 48 - float(y))
        for x, y, name in re.findall(r'cx="(\S+)" cy="(\S+)"[^>]*><title>(.*?)<', markup)
    }


def test_each_turn_has_its_own_map_and_events(report):
    told = report(*DUEL, "fire a w1.1 kill 1", "next", "move a 3n", "note Lunch", "move w1 2e", "undo")
    assert list(told) == ["score", "casualties", "luck", "Turn 1", "Turn 2"]
    assert drawn(told["Turn 1"]) == {"a.1": (10, 10), "w1.2": (20, 10), "w1.3": (19, 12)}
    assert drawn(told["Turn 2"]) == {"a.1": (10, 13), "w1.2": (20, 10), "w1.3": (19, 12)}
    assert [name for name in told if "killed the westernmost warrior of w1 (w1.1)" in told[name]] == ["Turn 1"]
    assert [name for name in told if 'stroke="#c01818"' in told[name]] == ["Turn 1"]
    assert '<li class="note">Note: Lunch</li>' in told["Turn 2"]
    assert "w1 moves" not in told["Turn 2"]


def test_a_move_is_drawn_as_a_trail_and_a_loss_is_not(report):
    told = report(*DUEL, "next", "move a 3n", "remove w1.1 killed")
    # South is down the page, and the table is 48" deep.
    assert re.findall(r'd="([^"]+)"[^>]*stroke="#a86400"', told["Turn 2"]) == ["M10,38L10,35"]


def test_casualties_count_the_killed_and_not_the_mistakes(report):
    told = words(report(*DUEL, "add w1 warrior 30,30", "remove w1.4", "remove w1.1,w1.2 killed")["casualties"])
    assert "M.I.: 1 of 1 still in play No losses." in told
    assert told.endswith("Bugs: 1 of 3 still in play w1 1 of 3 left killed: 2 × warrior")


def test_the_chart_plots_each_turns_score_against_its_axis(report):
    chart = report("award mi 10 Dash", "next", "award mi 20 Grit", "award bugs -10 Slip", "next")["score"]
    rules = {int(value): float(y) for y, value in re.findall(r'd="M\d+,([\d.]+)H\d+"[^>]*><text[^>]*>(-?\d+)<', chart)}
    lines = re.findall(r'<path d="M([^"]+L[^"]+)".*?<text[^>]*>(.*?)<', chart)
    heights = {name: [float(point.split(",")[1]) for point in path.split("L")] for path, name in lines}
    assert heights == {"M.I. 30": [rules[n] for n in (10, 30, 30)], "Bugs -10": [rules[n] for n in (0, -10, -10)]}
    assert rules[30] < rules[0]


def test_luck_compares_each_sides_dice_with_every_way_they_could_fall(report):
    shots = ["fire a w1.1", "= 6 5 2 1 v 4 4 4", "next", "fire a w1.2", "= 1 1 1 1 v 6 6 6", "undo"]
    told = words(report(*DUEL, *shots, "fire a w1.2", "= 17 v 5", "roll 3d6", "= 18", "rename a rico")["luck"])
    attack = [sum(sorted(faces)[1:]) for faces in product(range(1, 7), repeat=4)]
    defence = [sum(faces) for faces in product(range(1, 7), repeat=3)]
    for side, total, ways in (("M.I.", 13 + 17, attack), ("Bugs", 12 + 5, defence)):
        expected, spread = 2 * mean(ways), math.sqrt(2 * pvariance(ways))
        share = 50 * (1 + math.erf((total - expected) / spread / math.sqrt(2)))
        assert f"{side} 2 {total} {expected:.1f} {share:.0f}% of games" in told


def test_a_game_that_has_not_begun_has_a_report(report):
    told = report("note Ready", game="vip-hunt")
    assert list(told) == ["score", "casualties", "luck", "Set-up"]
    assert "No dice are on record" in told["luck"]


def test_those_who_left_the_table_alive_are_survivors_and_not_casualties(report):
    lines = ("add a squad 10,3", "add b squad 30,20", "remove b.1 killed", "withdraw a")
    told = words(report(*lines, game="dirtside-blank")["casualties"])
    assert "M.I.: 9 of 10 survived b 4 of 5 left killed: command-suit 5 got away, and 4 stayed on the table." in told


def test_a_brain_that_has_gone_below_is_no_casualty(report):
    told = words(report("hole h1 20,20", "add b brain 23,20", "burrow b")["casualties"])
    assert "Bugs: 1 of 1 survived No losses." in told


def test_the_maps_have_a_legend_of_every_type_that_was_on_them(report):
    first_turn = report(*DUEL, "terrain woods circle 40,30 3", "next", "remove a killed")["Turn 1"]
    assert re.findall(r"</svg>([^<]*)</span>", first_turn) == ["woods", "Commander", "Warrior"]


def test_an_item_is_told_with_its_finder(report):
    told = report("next", "add v vips 57,26!", "search v!", game="vip-hunt", dice="auto")
    assert len(re.findall(r"\(v\.[12]\) finds the", told["Turn 1"].partition("<details>")[0])) == 2


def test_the_ending_is_told_with_its_cause(paper, tmp_path):
    umpire = Umpire("diversion", save=tmp_path / "game.referee", dice="auto")
    with umpire.game:
        umpire.do("set early-end on", "next", *(f"remove cp{number} killed" for number in range(1, 9)))
    ending = re.search(
        '<p id="ending">(.*?)</p>', paper("report", tmp_path / "game.referee").read_text("utf-8"), re.DOTALL
    )
    assert "It ended in turn 1, on the order remove cp8 killed" in words(ending[1])
    assert "Posts destroyed: 8." in words(ending[1])


def test_the_slider_shows_each_step_with_its_map_and_working(paper, visit, tmp_path):
    umpire = Umpire(save=tmp_path / "game.referee")
    with umpire.game:
        umpire.do(*DUEL, "note </script><b>bold</b>", "next", "fire a w1.1", "= 17 v 5")
    page = visit(paper("report", tmp_path / "game.referee").as_uri())

    def figures():
        return page.locator("#replay-map title").all_text_contents()

    page.locator("#replay-step").fill("5")
    assert page.inner_text("#replay-text") == "Note: </script><b>bold</b>"
    page.click("#replay-next-turn")
    assert "w1.1" in figures()
    page.click("#replay-on")
    assert page.inner_text("#replay-where") == "Turn 2, step 7 of 7. M.I. 1, Bugs 0."
    assert {"a.1", "w1.1", "w1.2"} & set(figures()) == {"a.1", "w1.2"}
    assert "17" in page.text_content("#replay-working")
    assert len(page.asked_for) == 1
