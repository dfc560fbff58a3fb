"""What the page for photographs may ask of the laptop, and who may not."""

import json

import pytest

from referee.web.photo import routes
from tests.photos.cameras import LONG_SIDE, blank
from tests.umpire import Umpire
from tests.web.clients import fetch, post, view

ENDS = {"": "GET", "/scene": "GET", "/1.jpg": "GET"}
ENDS |= dict.fromkeys(["/pictures", "/previews", "/lines", "/scenarios"], "POST")


def upload(link, data):
    return json.loads(fetch(f"{link}/photo/pictures", "POST", body=data).text)


def scene(link):
    return json.loads(fetch(f"{link}/photo/scene").text)


@pytest.fixture
def links(serve, umpire):
    serve(umpire)
    links = umpire.ask("add a trooper 5,5; allow umpire; allow mi; links")["links"]
    assert upload(links["umpire"], blank()) == {"ok": True, "width": 4032, "height": 3024}
    umpire.do(LONG_SIDE.pins())
    return links


def test_no_players_link_reaches_a_picture(links, umpire):
    assert fetch(links["umpire"] + "/photo/1.jpg", "HEAD").headers["content-type"] == "image/jpeg"
    umpire.do("allow umpire off")
    for link in links.values():
        for end, method in ENDS.items():
            assert fetch(f"{link.rstrip('/')}/photo{end}", method).status == 404, (link, end)


def test_the_players_cannot_tell_that_a_picture_was_taken_or_pinned(links, umpire):
    before = view(links["mi"])
    upload(links["umpire"], blank((400, 300)))
    umpire.do("pin 5,5 nw")
    assert view(links["mi"]) == before


def test_another_sites_page_cannot_show_a_picture(links):
    assert fetch(links["umpire"] + "/photo/1.jpg", headers={"Sec-Fetch-Site": "cross-site"}).status == 403


def test_a_bad_upload_is_explained_and_not_kept(links, monkeypatch):
    assert "not a picture" in upload(links["umpire"], b"plain text")["text"]
    monkeypatch.setattr(routes, "MOST_BYTES", 100)
    assert "too large" in upload(links["umpire"], blank((400, 300)))["text"]
    assert scene(links["umpire"])["photos"] == [1]
    assert fetch(links["umpire"] + "/photo/2.jpg").status == 404


def test_a_preview_changes_nothing_and_can_be_no_other_command(links, umpire):
    before, pixel = umpire.game.position, LONG_SIDE.typed((30, 20))
    tried = post(links["umpire"], "photo/previews", sightings=f"a {pixel}")
    assert tried["scene"]["units"][0]["models"][0]["at"] == [30, 20]
    assert not post(links["umpire"], "photo/previews", sightings=f"a {pixel}; remove a")["ok"]
    assert umpire.game.position is before


@pytest.mark.parametrize("meanwhile", ["place a 9,9", "photos 1"])
def test_taps_are_not_used_once_the_table_or_the_picture_has_changed(links, umpire, meanwhile):
    upload(links["umpire"], blank())
    umpire.do(LONG_SIDE.pins())
    step = scene(links["umpire"])["step"]
    umpire.do(meanwhile)
    before = umpire.game.position
    assert post(links["umpire"], "photo/lines", line="spot a 2000,1500", step=step, photo=2)["status"] == 409
    assert umpire.game.position is before


def test_the_page_has_none_of_the_laptops_own_commands(links):
    step = scene(links["umpire"])["step"]
    for line in ("photo table.jpg", "save mine"):
        assert not post(links["umpire"], "photo/lines", line=line, step=step, photo=1)["ok"]


@pytest.mark.parametrize(("scenario", "first_pin"), [("bug-hunt", "sw"), ("badlands", "0101")])
def test_every_game_has_a_scene_that_leaves_out_what_is_underground(serve, scenario, first_pin):
    umpire = Umpire(scenario)
    serve(umpire)
    shown = scene(umpire.ask("allow umpire; links")["links"]["umpire"])
    assert shown["known"][0][0] == first_pin
    below = {name for name, model in umpire.models.items() if model["layer"] == "below"}
    assert shown["units"]
    assert not below & {model["name"] for unit in shown["units"] for model in unit["models"]}
