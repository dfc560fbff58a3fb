"""Playing on a page in Chromium with real touches, and with nothing but what the page shows."""

import random
import re

SMALL_PHONE, TABLET = (360, 700), (1024, 768)
TOUCH = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}


class Thumb:
    def __init__(self, page):
        self.page, self._device = page, page.context.new_cdp_session(page)
        page.set_default_timeout(15_000)
        self.settle()

    def settle(self):
        self.page.wait_for_selector('#panel[aria-busy="false"]', state="attached")

    def catch_up(self, step):
        self.page.wait_for_selector(f'#heading[data-step="{step}"]')
        self.settle()

    def touch(self, kind, *spots):
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(spots)]
        self._device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def drag(self, *spots):
        """With one spot, it is a tap."""
        self.touch("touchStart", spots[0])
        for spot in spots[1:]:
            self.touch("touchMove", spot)
        self.touch("touchEnd")
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.settle()

    def pinch(self, spot, factor):
        x, y = spot
        self.touch("touchStart", (x - 30, y), (x + 30, y))
        self.touch("touchMove", (x - 30 * factor, y), (x + 30 * factor, y))
        self.touch("touchEnd")

    def spot_of(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def piece(self, unit):
        return self.spot_of(f'[data-piece^="{unit}."]')

    @property
    def buttons(self):
        return self.page.locator("#panel > .buttons > button").all_inner_texts()

    @property
    def line(self):
        return self.page.input_value("#line")

    @property
    def is_ready(self):
        return self.page.locator("html.ready").count() == 1

    @property
    def banner(self):
        return self.page.inner_text("#turn b")

    def press(self, *labels):
        for label in labels:
            self.page.locator("button:visible, summary:visible").filter(
                has_text=re.compile(f"^{re.escape(label)}$")
            ).first.tap()
            self.settle()

    def confirm(self, *labels):
        self.press(*labels, "Confirm")
        assert self.line == "", self.page.inner_text("#orders")

    def clear(self):
        while self.page.locator("html.drafting").count() and "answer" not in self.banner:
            self.press("✕")

    # A plain way of playing

    def answer(self):
        self.confirm(
            next(
                (label for label in ("Roll for me", "Let the program choose") if label in self.buttons), self.buttons[0]
            )
        )

    def order(self, unit, side):
        """It attacks if it can, or else advances, or else holds. Returns whether it did any of those."""
        self.press(unit)
        enemies = f'[data-piece]:not([data-side="{side}"])'
        if self.page.locator(enemies).count():
            self.drag(self.spot_of(enemies))
            if attack := next((label for label in self.buttons if label.startswith(("fire ", "charge "))), None):
                self.confirm(attack)
                return True
            self.press("✕")
        (x, y), frame = self.spot_of("#table"), self.page.locator(".map > g").bounding_box()
        if self.page.locator(f'[data-piece^="{unit}."]').count():
            start = self.piece(unit)
            self.drag(start, (start[0] + (18 if start[0] < x else -18), start[1] + (14 if start[1] < y else -14)))
        else:
            # It is waiting to come on, by the east edge, at a place that is likely to be free.
            down = random.Random(unit).uniform(0.1, 0.9)
            self.drag((frame["x"] + frame["width"] - 30, frame["y"] + down * frame["height"]))
        if self.is_ready:
            self.confirm()
            return True
        self.press("✕")
        if f"hold {unit}" in self.buttons:
            self.confirm(f"hold {unit}")
            return True
        return False


def play_a_turn(game, thumbs, step_of, most_units=1000):
    """`thumbs` is by link. The laptop types only next, and not even that if the umpire has a page.

    Each side orders at most `most_units`. Returns the lines that were sent.
    """
    turn, start, ordered = game.view.turn, len(game.entries), {side: {} for side in game.view.sides}
    while game.view.turn == turn and not game.view.result:
        for link, thumb in thumbs.items():
            thumb.catch_up(step_of(link))
        if not any(_play(thumb, link, game, ordered, most_units) for link, thumb in thumbs.items()):
            if "umpire" in thumbs:
                thumbs["umpire"].confirm("next")
            else:
                assert game.send("next").ok, game.question
    return [entry.text for entry in game.entries[start:] if entry.tone == "order"]


def _play(thumb, link, game, ordered, most_units):
    if thumb.banner == "Your answer" or (link == "umpire" and "answer" in thumb.banner):
        thumb.answer()
        return True
    if thumb.banner.startswith("Finish"):
        thumb.clear()
        thumb.press("Done: end this activation")
        return True
    if thumb.banner != "Your go" and link != "umpire":
        return False
    thumb.clear()
    sides = {unit.name: unit.side for unit in game.view.units}
    for unit in (label for label in thumb.buttons if label in sides):
        tried = ordered[sides[unit]]
        if unit not in tried and sum(tried.values()) < most_units:
            tried[unit] = thumb.order(unit, sides[unit])
            if tried[unit]:
                return True
            thumb.clear()
    # A side whose units are hidden is waited for, even when it has nothing more to do.
    if "pass" in thumb.buttons and link == game.ruleset.keeper:
        thumb.confirm("pass")
        return True
    return False
