"""The page for photographs, in real Chromium, tapped as a phone is."""

import math
from dataclasses import replace
from random import Random

import pytest

from referee import open_game
from tests.browser import overflow
from tests.photos.cameras import CORNERS, SHORT_END, blank, rendered
from tests.umpire import Umpire

# A quarter of the size each way, which is quicker to draw and looks the same at phone size.
PHONE = replace(SHORT_END, size=(1008, 756), focus=SHORT_END.focus / 4)
_SETTLED = "while (document.body.ariaBusy !== 'false') await new Promise((resume) => setTimeout(resume, 2));"
_ON_SCREEN = f"""async pixel => {{
  {_SETTLED}
  const box = document.getElementById("picture").getBoundingClientRect(), [x, y] = viewer.toScreen(pixel);
  const spot = [box.x + x, box.y + y];
  return document.elementFromPoint(...spot)?.id === "picture" ? spot : null;
}}"""
_BUTTON = f"""async label => {{
  {_SETTLED}
  const button = [...document.querySelectorAll("button:enabled")].find((each) => each.textContent === label);
  const box = button.getBoundingClientRect(), spot = [box.x + box.width / 2, box.y + box.height / 2];
  return document.elementFromPoint(...spot) === button ? spot : null;
}}"""


class Finger:
    """It counts its taps, and can touch only what is on the screen."""

    def __init__(self, page):
        self.page, self.taps = page, 0
        self.wait()

    def wait(self):
        self.page.evaluate(f"async () => {{ {_SETTLED} }}")

    def on_screen(self, pixel):
        spot = self.page.evaluate(_ON_SCREEN, list(pixel))
        assert spot, f"{pixel} is out of sight"
        return spot

    def tap(self, spot):
        self.page.touchscreen.tap(*spot)
        self.taps += 1

    def touch(self, *point):
        self.tap(self.on_screen(PHONE.pixel(*point)))

    def press(self, label):
        spot = self.page.evaluate(_BUTTON, label)
        assert spot, f"{label} is out of sight"
        self.tap(spot)
        self.wait()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()
        self.wait()

    def choose(self, picture):
        """The button, and then the shutter or the gallery's picture."""
        with self.page.expect_file_chooser() as chooser:
            self.press("Camera")
        chooser.value.set_files(picture)
        self.taps += 1
        self.wait()

    @property
    def task(self):
        return self.text("#panel h2")

    def text(self, selector):
        return self.page.evaluate(f"async s => {{ {_SETTLED} return document.querySelector(s).textContent }}", selector)


@pytest.fixture
def photograph(serve, visit, tmp_path):
    """Opens the page, takes a picture of a table, and pins its corners."""

    def start(umpire, real):
        serve(umpire)
        finger = Finger(visit(umpire.ask("allow umpire; links")["links"]["umpire"] + "/photo", has_touch=True))
        rendered(PHONE, real.view).save(tmp_path / "table.jpg")
        finger.choose(tmp_path / "table.jpg")
        for corner in CORNERS:
            finger.touch(*corner)
        return finger

    return start


def test_an_eleven_piece_table_is_entered_and_saved_in_ninety_taps(photograph, umpire, home):
    real = open_game("vip-hunt")
    pieces = [piece for piece in real.position.state.terrain if not piece.line]
    finger = photograph(umpire, real)
    finger.press("Yes: trace terrain")
    for piece in pieces:
        if piece.circle:
            corners = [piece.circle.step(bearing, piece.radius) for bearing in (0, 180)]
        else:
            corners = [corner for corner, _ in piece.area().edges]
        for corner in corners:
            finger.touch(*corner)
        finger.press(piece.kind)
    finger.touch(48.5, 12.5)
    finger.press("landing point")
    finger.press("Save as scenario")
    (saved,) = (home / "scenarios").iterdir()
    traced = open_game(saved).position.state
    assert (len(pieces), overflow(finger.page)) == (11, 0)
    assert finger.taps <= 90
    assert [piece.kind for piece in traced.terrain] == [piece.kind for piece in pieces]
    for piece, copy in zip(pieces, traced.terrain, strict=True):
        one, other = piece.area().geometry, copy.area().geometry
        assert one.intersection(other).area > 0.7 * one.union(other).area, piece.name
    assert traced.landmarks[0].at.distance((48.5, 12.5)) < 1


def forty_models():
    umpire = Umpire()
    umpire.do("terrain hill rect 30,4 50,22", "add a nuke-squad 8,10", "add b squad 8,24", "add c squad 8,38")
    umpire.do("add d nuke-squad 24,32")
    for unit, (x, y) in {"w1": (44, 10), "w2": (56, 34)}.items():
        umpire.do(*(f"add {unit} warrior {x + 2.5 * (n % 3)},{y + 2.5 * (n // 3)}" for n in range(8)))
    return umpire


def test_forty_models_are_caught_up_in_sixty_taps_and_one_step(photograph):
    umpire, real, luck = forty_models(), forty_models(), Random(1)
    for unit, way in {"a": "6e", "b": "5ne", "c": "4e", "d": "5se", "w1": "7w", "w2": "6w"}.items():
        real.do(f"place {unit} {way}", f"rotate {unit} {luck.randint(0, 359)}")
    before, finger = umpire.state, photograph(umpire, real.game)
    finger.press("Catch up")
    for unit in real.game.view.units:
        left = luck.sample(list(unit.models), len(unit.models))
        while left:
            asked = finger.task.partition("base of its ")[2].replace("leader", "commander")
            model = next(model for model in left if asked in ("", model.profile))
            left.remove(model)
            finger.touch(*model.at, 2 * model.level)
    assert finger.task == "Check the rings, and confirm"
    assert umpire.state == before
    finger.press("Confirm")
    assert (len(umpire.models), finger.taps <= 60) == (40, True)
    for name, model in umpire.models.items():
        alike = [m for m in real.game.view.models if (m.unit, m.profile) == (model["unit"], model["profile"])]
        assert min(math.dist(umpire.at(name), other.at) for other in alike) <= model["error"], name
    umpire.do("undo")
    assert umpire.state == before


def test_a_count_that_differs_is_queried_and_a_unit_can_be_dragged_whole(photograph, umpire):
    umpire.do(*(f"add {unit} warrior {x},{y}" for unit, x in (("w1", 10), ("w2", 20), ("w3", 30)) for y in (20, 26)))
    umpire.do("remove w2.2 killed")
    finger = photograph(umpire, umpire.game)
    finger.press("Catch up")
    finger.touch(12, 26)
    finger.press("No more")
    finger.press("Dead: remove")
    finger.touch(21, 20)
    finger.press("w2 1/1")
    finger.touch(21, 24)
    finger.press("Bring one back")
    finger.page.get_by_label("Back to the game").click()
    finger.page.get_by_role("button", name="Photograph the table").click()
    finger.page.wait_for_url("**/photo")
    finger.wait()
    finger.press("Catch up")
    finger.press("Drag whole")
    finger.drag(*(finger.on_screen(PHONE.pixel(*point)) for point in ((30, 23), (34, 27))))
    finger.press("Confirm")
    places = {name: tuple(map(round, umpire.at(name))) for name in umpire.models}
    assert places == {"w1.2": (12, 26), "w2.1": (21, 20), "w2.2": (21, 24), "w3.1": (34, 24), "w3.2": (34, 30)}


def test_a_pin_is_nudged_finely_and_a_bad_file_or_tap_is_explained(photograph, umpire, tmp_path):
    umpire.do("add a trooper 3,3")
    finger = photograph(umpire, umpire.game)
    x, y = finger.on_screen(PHONE.pixel(72, 48))
    finger.drag((x + 5, y), (x + 45, y))
    assert finger.on_screen(finger.page.evaluate("desk.scene.photo.pins.at(-1)[0]")) == pytest.approx(
        [x + 10, y], abs=1
    )
    finger.press("Catch up")
    finger.touch(3, -3)
    assert "off the table" in finger.text("#reply")
    assert finger.page.get_by_role("button", name="Confirm").is_disabled()
    finger.press("Picture")
    (tmp_path / "cut.jpg").write_bytes(blank((400, 300))[:-600])
    finger.choose(tmp_path / "cut.jpg")
    assert "cut short" in finger.text("#reply")
    assert umpire.ask("photos")["photos"] == [1]
