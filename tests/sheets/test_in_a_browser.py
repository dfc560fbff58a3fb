"""Sheets and reports as real Chromium lays them out."""

import re

import pytest

from tests.browser import PHONE, overflow
from tests.web.games import HOSTILE_SCRIPT, PLANTED, hostile, hostile_game

INCH = 96
"""In CSS pixels, by definition."""
MARGINS = {"print": 10 / 25.4, "report": 12 / 25.4}
PAPERS = {"A4": (210 / 25.4, 297 / 25.4), "Letter": (8.5, 11)}


def room_on(name, job):
    return tuple(int((side - 2 * MARGINS[job]) * INCH) for side in PAPERS[name])


def sizes(page, selector):
    """In inches, without the width of any outline."""
    boxes = page.eval_on_selector_all(selector, "all => all.map(each => each.getBoundingClientRect().toJSON())")
    return [(box["width"] / INCH, box["height"] / INCH) for box in boxes]


def sheets_in(page, name):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=name)))


def check_that_it_fits(page, job="print"):
    """Chromium shrinks a page that is too wide, and that would spoil the templates."""
    page.emulate_media(media="print")
    for name in PAPERS:
        width, height = room_on(name, job)
        page.set_viewport_size({"width": width, "height": height})
        assert overflow(page) == 0
        assert max(tall for _, tall in sizes(page, "figure, .card, .map, .turn")) <= height / INCH
        spilling = "all => all.filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)"
        assert page.eval_on_selector_all("div.card, td", f"{spilling}.map(e => e.textContent)") == []


@pytest.mark.parametrize(("game", "radii"), [("vip-hunt", {3, 5}), ("bug-hunt", {0.5, 1.5, 4, 6})])
def test_sheets_fit_both_papers_and_templates_are_true_to_size(paper, visit, game, radii):
    page = visit(paper("print", game, "--seed", 3).as_uri())
    check_that_it_fits(page)
    assert {round(length / 2, 2) for size in sizes(page, "figure circle") for length in size} == radii
    assert {round(tall, 2) for _, tall in sizes(page, ".tile .ruler")} == {4}
    assert sizes(page, ".inch")[0][0] == 2
    assert "shown at 1:12" in page.inner_text("#layout")
    assert sizes(page, "#layout .map > rect")[0] == pytest.approx((72 / 12, 48 / 12), abs=0.005)
    assert page.asked_for == [page.url]


@pytest.mark.parametrize(("game", "most"), [("vip-hunt", 1), ("diversion", 1), ("badlands", 1), ("bug-hunt", 2)])
def test_the_quick_reference_is_one_page_of_either_paper_or_two_for_dirtside(paper, visit, game, most):
    page = visit(paper("print", game, "--seed", 3).as_uri())
    check_that_it_fits(page)
    page.add_style_tag(content="section:not(#reference) { display: none }")
    assert max(sheets_in(page, name) for name in PAPERS) <= most


def test_chits_are_half_an_inch_square_and_no_track_of_confidence_is_broken(paper, visit):
    page = visit(paper("print", "bug-hunt", "--seed", 3).as_uri())
    check_that_it_fits(page)
    assert set(sizes(page, ".token")) == {(0.5, 0.5)}
    lines = "all => all.map(e => { const r = new Range(); r.selectNodeContents(e); return r.getClientRects().length })"
    assert page.locator("td", has_text="BR").filter(has_text="CO\u00a0ST").evaluate_all(lines) == [1] * 6


def test_the_tunnel_sheet_shares_its_paper_with_nothing_else(paper, visit):
    page = visit(paper("print", "bug-hunt", "--seed", 3).as_uri())
    # Even when there would be room for it beside what comes before.
    hidden = "section:not(#templates, #secret), #templates :is(figure, .cards), #secret > .legend ~ *"
    page.add_style_tag(content=f"{hidden} {{ display: none }}")
    assert sum(tall for _, tall in sizes(page, "#templates, #secret")) < 9
    assert [sheets_in(page, name) for name in PAPERS] == [2, 2]


@pytest.mark.parametrize(
    ("job", "texts"),
    [("print", "title summary credit briefing side rule"), ("report", "title summary credit side")],
)
def test_hostile_texts_stay_text(paper, visit, tmp_path, job, texts):
    hostile_game(tmp_path).game.close()
    # The page's own policy would stop a script, and so hide a fault.
    page = visit(paper(job, tmp_path / "hostile.referee").as_uri(), PHONE, bypass_csp=True)
    text = page.text_content("body")
    assert [name for name in texts.split() if hostile(name) not in text] == []
    assert hostile("unit").replace('"', "") in text
    assert HOSTILE_SCRIPT in text
    assert page.title().startswith(hostile("title"))
    assert page.locator(f"{PLANTED}, script:not([id^=replay-])").count() == 0
    assert page.evaluate("window.ran") is None
    assert page.asked_for == [page.url]
    assert overflow(page) == 0
    check_that_it_fits(page, job)
