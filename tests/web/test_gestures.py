"""What a tap or a drag comes to. The browser's own part is tested in test_by_touch."""

import html
import json
import re

import pytest

from tests.umpire import Umpire
from tests.web.clients import post


class Finger:
    def __init__(self, link):
        self.link, self.draft = link, {}

    def show(self, **gesture):
        self.panel = post(self.link, "gestures", **{"draft": self.draft, **gesture})
        self.draft, self.text = self.panel["draft"], html.unescape(re.sub("<.*?>", "", self.panel["html"]))
        found = re.findall(r'data-draft="(.*?)".*?>(.*?)</button>', self.panel["html"])
        self.buttons = {html.unescape(label): json.loads(html.unescape(draft)) for draft, label in found}
        return self.draft["line"]

    def touch(self, *points, **more):
        return self.show(points=points, **more)

    def press(self, label):
        return self.show(draft=self.buttons[label])


@pytest.fixture
def table(serve):
    umpire = Umpire()
    umpire.do("add a trooper 10,10", "add n nuker 10,20", "add w1 warrior 22,10", "add w2 warrior 21,11.8", "next")
    umpire.fingers = {name: Finger(link) for name, link in serve(umpire, "mi", "bugs", "umpire").items()}
    return umpire


def test_a_unit_is_offered_its_legal_orders_and_an_enemy_none(table):
    mi = table.fingers["mi"]
    mi.touch((22, 10))
    assert (mi.draft["who"], [label for label in mi.buttons if "w1" in label]) == ("", [])
    mi.touch((10, 10))
    assert {"hold a", "reserve a"} <= set(mi.buttons)
    assert "search a" not in mi.buttons


def test_a_tap_on_an_enemy_gives_sight_odds_and_orders_and_in_a_crowd_the_others(table):
    mi = table.fingers["mi"]
    mi.touch((10, 10))
    mi.touch((22, 10.5), finger=1.5)
    assert ('12"' in mi.text, "%" in mi.text, "fire a w1" in mi.buttons) == (True, True, True)
    mi.press("w2")
    assert mi.press("fire a w2") == "fire a w2"


def test_a_drag_moves_by_as_much_as_the_finger_did_and_changes_nothing(table):
    mi, before = table.fingers["mi"], table.game.position
    assert mi.touch((10.4, 10), (13.4, 14), held="a.1") == "move a 13,14"
    assert (mi.panel["ready"], '5"' in html.unescape(mi.panel["marks"])) == (True, True)
    assert mi.touch((10, 10), (10, 40), held="a.1") == "move a to 10,40"
    mi.touch((22, 10), (20, 10), held="w1.1")
    assert (mi.panel["ready"], table.game.position) == (False, before)


def test_a_tap_on_an_enemy_keeps_an_unconfirmed_move_and_says_so(table):
    mi = table.fingers["mi"]
    mi.touch((10, 10), (13, 14), held="a.1")
    assert (mi.touch((22, 10)), mi.panel["ready"], "not made yet" in mi.text) == ("move a 13,14", True, True)
    assert (mi.press("w1, without moving"), "fire a w1" in mi.buttons) == ("", True)


def test_a_picked_units_badges_are_explained(table):
    table.do("add s squad 40,40", "reserve s")
    mi = table.fingers["mi"]
    mi.show(draft={"who": "s"})
    assert ("R+4 = with the stand-still die" in mi.text, "cohesion" in mi.text) == (True, False)


def test_take_back_names_the_line_that_it_would_undo(table):
    mi = table.fingers["mi"]
    assert post(mi.link, line="move a 2e")["ok"]
    mi.show()
    assert (mi.press("Take back"), mi.panel["ready"], "“move a 2e”" in mi.text) == ("undo", True, True)


def test_the_other_side_waits_until_the_player_presses_done(serve):
    umpire = Umpire("bug-hunt", seed=7, dice="auto")
    umpire.do("next", "set opportunity-fire off", "pass")
    links = serve(umpire, "mi", "bugs")
    mi, bugs = Finger(links["mi"]), Finger(links["bugs"])
    mi.show(draft={"line": "move b 1n"})
    assert post(mi.link, line=mi.draft["line"])["ok"]
    bugs.show(draft={"line": "hold w1"})
    assert (bugs.panel["ready"], "not finished" in bugs.text) == (False, True)
    mi.show(draft={})
    assert post(mi.link, line=mi.buttons["Done: end this activation"]["line"])["ok"]
    bugs.show()
    assert bugs.panel["ready"]


def test_only_those_who_could_use_a_template_are_offered_it(serve):
    umpire = Umpire("bug-hunt", seed=7, dice="auto")
    umpire.do("next")
    links = serve(umpire, "mi", "bugs")
    for side, who, templates in (("mi", "", 2), ("bugs", "", 0), ("bugs", "w1", 0)):
        finger = Finger(links[side])
        finger.show(draft={"who": who})
        assert len({"◯ nuke", "◯ ortillery"} & set(finger.buttons)) == templates, (side, who)


def test_a_template_follows_the_finger_and_says_who_is_under_it(table):
    mi = table.fingers["mi"]
    mi.touch((10, 20))
    mi.press("◯ nuke")
    assert mi.touch((40, 40)) == "blast nuke 40,40"
    assert "w1" not in mi.text
    assert mi.touch((40, 40), (23, 11)) == "blast nuke 23,11"
    assert ("w1" in mi.text, "w2" in mi.text) == (True, True)


def test_a_question_has_buttons_for_its_owner_and_the_umpire_alone(table):
    table.do("reserve a", "move w1 5w")
    for name, finger in table.fingers.items():
        if name != "public":
            finger.show()
            assert ("pass" in finger.buttons) == (name != "bugs"), name
    assert table.fingers["mi"].touch((10, 10)) == "= a"
    table.fingers["bugs"].show(draft={"line": "hold w2"})
    assert not table.fingers["bugs"].panel["ready"]


def test_an_example_of_dice_is_not_offered_as_an_answer(table):
    table.do("fire a w1")
    table.fingers["mi"].show()
    labels = set(table.fingers["mi"].buttons)
    assert {"miss", "Roll for me", "6", "v"} <= labels
    assert not [label for label in labels if " v " in label]


@pytest.mark.parametrize(
    ("shape", "words"), [("poly", "30,30 40,30 40,40 30,40"), ("rect", "30,30 40,40"), ("circle", "30,30 5")]
)
def test_the_umpire_draws_terrain_with_a_finger(table, shape, words):
    strokes = {
        "poly": [(30, 30), (35, 30.1), (40, 30), (40, 35), (40, 40), (30, 40), (30.1, 29.8)],
        "rect": [(30, 30), (33, 37), (40, 40)],
        "circle": [(30, 30), (33, 34)],
    }
    umpire = table.fingers["umpire"]
    umpire.show()
    for label in ("terrain", "woods", shape):
        umpire.press(label)
    assert umpire.touch(*strokes[shape]) == f"terrain woods {shape} {words}"
    assert post(umpire.link, line=umpire.draft["line"])["ok"]


def test_the_umpire_can_correct_with_a_drag_and_override_a_breach(table):
    umpire = table.fingers["umpire"]
    umpire.show(draft={"line": "move a 30e"})
    assert umpire.press("Override") == "move a 30e!"
    assert umpire.touch((10, 10), (50, 10), held="a.1", draft={"correcting": True}) == "place a 50,10"


def test_a_buried_unit_is_offered_digging_and_its_player_tunnels_in_set_up(serve):
    umpire = Umpire("bug-hunt", seed=7, dice="auto")
    bugs = Finger(serve(umpire, "bugs")["bugs"])
    bugs.show()
    bugs.press("tunnel")
    assert bugs.touch((5, 20), (15, 20)) == "tunnel 5,20 15,20"
    umpire.do("next")
    x, y = umpire.at("w7.1")
    bugs.touch((x, y), (x, y - 8), held="w7.1", draft={})
    assert "tunnel" not in bugs.buttons
    assert any(line.startswith("dig w7 to ") for line in (bugs.draft["line"], *bugs.buttons))


@pytest.mark.parametrize("scenario", ["vip-hunt", "bug-hunt", "badlands"])
def test_every_command_can_be_begun_and_touched_with_no_fault(serve, scenario, home, monkeypatch):
    monkeypatch.setattr("referee.web.guards.BURST", 10_000)
    umpire = Umpire(scenario, dice="auto")
    finger = Finger(serve(umpire, "umpire")["umpire"])
    for command in umpire.game.vocabulary.commands:
        for points in ([(9, 9)], [(-5, 9), (12, 900)]):
            finger.show(draft={"line": f"{command.verb} "}, points=points)
            assert finger.draft["line"].startswith(command.verb) or not finger.draft["stem"]
    assert not (home / "errors.log").exists()
