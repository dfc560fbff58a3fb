"""Lines that are posted to a link: who may send them, and that none acts twice or on a table that has changed."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.engine.audience import PUBLIC
from referee.engine.commands.command import Kind
from referee.engine.commands.rights import LAPTOP
from referee.web import guards
from tests.umpire import Umpire
from tests.web.clients import fetch, post, view
from tests.web.games import BUGS_KNOW, OTHER_SECRETS, nest


@pytest.fixture
def table():
    umpire = Umpire(dice="auto")
    umpire.do("add a squad 10,10", "add w1 warriors 40,10", "next")
    return umpire


def test_a_link_only_watches_until_it_is_allowed_and_again_after_off(table, serve):
    links = serve(table)
    assert [post(link, line="state")["status"] for link in links.values()] == [403, 403, 403]
    table.do("allow mi")
    assert [post(link, line="state")["status"] for link in links.values()] == [403, 200, 403]
    assert [view(link)["may_order"] for link in links.values()] == [False, True, False]
    assert post(links["mi"][:-1], line="state")["status"] == 404
    table.do("allow mi off")
    assert [post(links["mi"], end, line="state")["status"] for end in ("lines", "gestures")] == [403, 403]


def test_the_umpires_link_exists_only_while_it_is_allowed_and_is_shown_only_in_his_view(table, serve):
    serve(table)
    assert "allow umpire" in table.refused("links umpire")
    link = table.ask("allow umpire; links")["links"]["umpire"]
    assert "umpire" not in table.ask("view mi; links")["links"]
    assert post(link, line="place w1 30,30")["ok"]
    table.do("allow umpire off")
    assert (fetch(link).status, post(link, line="state")["status"]) == (404, 404)


def test_the_reply_is_that_of_a_script_with_the_step(table, serve):
    link = serve(table, "mi")["mi"]
    reply = post(link, line="m a 2e", step=view(link)["step"])
    assert set(reply) == {"ok", "read_as", "text", "question", "data", "step", "status"}
    assert (reply["ok"], reply["step"]) == (True, view(link)["step"])
    refused = post(link, line="move w1 2e")
    assert (refused["status"], refused["ok"], refused["step"]) == (200, False, reply["step"])


def test_a_repeated_id_gets_its_first_reply_and_does_nothing(table, serve):
    links = serve(table, "umpire", "mi")
    x, step = table.at("a.1")[0], view(links["umpire"])["step"]
    with ThreadPoolExecutor(4) as taps:
        replies = list(taps.map(lambda _: post(links["umpire"], line="place a 1e", id="tap", step=step), range(4)))
    table.do("serve off", "serve")
    assert replies == [post(links["umpire"], line="place a 1e", id="tap", step=step)] * 4
    assert table.at("a.1")[0] == pytest.approx(x + 1)
    assert post(links["mi"], line="score", id="tap")["read_as"] == "score"


def test_an_id_is_remembered_by_the_save(tmp_path, serve):
    first = Umpire(save=tmp_path / "game.referee")
    first.do("add a trooper 10,10")
    reply = post(serve(first, "umpire")["umpire"], line="place a 1e", id=7)
    first.game.close()
    second = Umpire(tmp_path / "game.referee", seed=None)
    again = post(serve(second, "umpire")["umpire"], line="place a 1e", id=7)
    assert (again["ok"], again["text"], second.at("a.1")) == (True, reply["text"], (11, 10))


def test_of_two_lines_sent_on_one_step_only_one_acts(table, serve):
    link = serve(table, "umpire")["umpire"]
    x, step = table.at("a.1")[0], view(link)["step"]
    with ThreadPoolExecutor(2) as taps:
        replies = list(taps.map(lambda id: post(link, line="place a 1e", id=id, step=step), "ab"))
    assert sorted(reply["status"] for reply in replies) == [200, 409]
    assert {reply["step"] for reply in replies} == {view(link)["step"]}
    assert table.at("a.1")[0] == pytest.approx(x + 1)


def test_the_step_changes_with_a_view_even_if_its_log_says_nothing(serve):
    umpire = nest()
    link = serve(umpire)["mi"]
    before = view(link)
    umpire.do("/place w1 1e")
    assert (view(link)["log"], view(link)["step"] == before["step"]) == (before["log"], False)


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://referee.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
)
def test_another_sites_page_is_refused(table, serve, headers):
    links, before = serve(table, "mi"), table.game.position
    assert post(links["mi"], headers=headers, line="hold a")["status"] == 403
    assert fetch(links["mi"] + "/view", headers=headers).status == 403
    assert table.game.position is before
    assert post(links["mi"], headers={"Origin": links["public"].rstrip("/")}, line="hold a")["ok"]


@pytest.mark.parametrize(
    ("body", "status"),
    [("", 400), ("[]", 400), ('{"line": 5}', 400), ('{"line": "state", "step": "x"}', 400), (b"\xff", 400),
     (json.dumps({"line": "x" * guards.LARGEST_BODY}), 413)],
    ids=["empty", "list", "number", "step", "bytes", "large"],
)  # fmt: skip
def test_a_body_that_cannot_be_taken_gets_a_clear_refusal(table, serve, body, status):
    response = fetch(serve(table, "mi")["mi"] + "/lines", "POST", body=body)
    assert (response.status, json.loads(response.text)["ok"]) == (status, False)


def test_a_link_that_sends_too_fast_is_told_to_wait_and_holds_up_no_other(table, serve, monkeypatch):
    monkeypatch.setattr(guards, "BURST", 3)
    monkeypatch.setattr(guards, "PER_SECOND", 0)
    links = serve(table, "mi", "bugs")
    assert [post(links["mi"], line="score")["status"] for _ in range(4)] == [200, 200, 200, 429]
    assert post(links["bugs"], line="score")["status"] == 200


@pytest.mark.parametrize("scenario", ["vip-hunt", "bug-hunt", "badlands"])
def test_every_command_from_every_kind_of_link(scenario, serve, monkeypatch, home):
    monkeypatch.setattr(guards, "BURST", 10_000)
    umpire = Umpire(scenario, dice="auto")
    game, (player, watcher) = umpire.game, umpire.game.view.sides
    umpire.do("next")
    umpire.defaults()
    links, start = serve(umpire, player, "umpire"), game.position
    enemies = {
        name: model for name, model in start.table.models.items() if start.table.units[model.unit].side == watcher
    }
    for command in game.vocabulary.commands:
        line = command.examples[0]
        statuses = [post(link, line=line)["status"] for link in (links[PUBLIC], links[watcher], links[player] + "x")]
        assert (statuses, game.position) == ([403, 403, 404], start), line
        reply = post(links[player], line=line)
        if command.kind is Kind.CORRECTION or command.by in ("umpire", LAPTOP, watcher):
            assert (reply["status"], reply["ok"], game.position) == (200, False, start), line
        elif command.kind is not Kind.ORDER:
            assert game.position.state is start.state, line
        now = game.position.table.models
        assert all(now[name].activated == model.activated for name, model in enemies.items()), line
        game.position = start
        reply = post(links["umpire"], line=line)
        assert ("works on the laptop itself" in reply["text"]) == (command.by == LAPTOP), line
        assert "Only the umpire" not in reply["text"], line
        game.position = start
    kept_to_the_laptop = {command.verb for command in game.vocabulary.commands if command.by == LAPTOP}
    assert kept_to_the_laptop >= {"save", "view", "serve", "links", "revoke", "allow"}
    assert not home.exists()


def test_the_bug_player_is_shown_his_whole_nest_and_what_the_mi_know_of_it(serve):
    umpire = Umpire("bug-hunt", seed=7, dice="auto", options={"opportunity-fire": "off"})
    links = serve(umpire)
    umpire.do("swarm x1 3 2 1", "next", "exit w1 h4")
    bugs = view(links["bugs"])
    units = {unit["name"]: unit for unit in bugs["units"]}
    assert units["x1"]["make_up"] == "3 × worker, 2 × armed-warrior, unarmed-warrior"
    assert (units["b1"]["make_up"], units["x1"]["note"][:-1]) == ("brain", "under b")
    up = sum(model["unit"] == "w1" for model in view(links["mi"])["models"])
    assert (units["x1"]["enemy_knows"], units["w1"]["enemy_knows"]) == ("unseen", f"{up} seen, types unknown")
    assert (bugs["secrets"]["h4"], bugs["secrets"]["h1"], bugs["secrets"]["mine1"]) == ("found", "hidden", "hidden")
    assert (view(links["mi"])["secrets"], "under b" in fetch(links["mi"]).text) == ({}, False)


def test_the_others_are_told_only_that_it_is_the_bugs_activation(serve):
    def told(line):
        umpire = Umpire("bug-hunt", seed=7, dice="auto")
        links = serve(umpire, "mi", "bugs")
        umpire.do("next")
        before = view(links["mi"])
        assert post(links["bugs"], line=line)["ok"]
        return before, view(links["mi"]), view(links[PUBLIC])

    before, after, _ = told("hold w1")
    assert (before["waiting_for"], after["waiting_for"], after["log"]) == ("bugs", "mi", before["log"])
    assert told("hold w1") == told("hold w9")


def test_twin_games_send_the_mi_the_same_replies_statuses_steps_and_panels(serve):
    lines = ["move a 2n", "undo", "fire a zzswarm", "move a to zzpit", "/state zzmine", "odds a w1", "state", "why"]
    gestures = [{}, {"draft": {"who": "a"}}, {"draft": {"who": "zzswarm", "target": "zzmine"}}]
    gestures += [{"draft": {"who": "a"}, "points": [spot], "finger": 3} for spot in ([22, 44], [40, 30], [24, 40])]
    gestures += [{"draft": {"line": line}} for line in ("blast nuke 40,30", "enter a ", "tunnel ", "= b1")]

    def sent(secrets):
        umpire, heard = nest(), []
        links = serve(umpire, "mi", "bugs")
        for number, line in enumerate(lines):
            step = view(links["mi"])["step"]
            for secret in secrets[number : number + 1]:
                umpire.do(secret)
            heard += [post(links["mi"], line=line, id=number, step=step), post(links["mi"], line=line, step=step - 1)]
        heard += [post(links["mi"], "gestures", **gesture) for gesture in gestures]
        return [*heard, view(links["mi"]), view(links[PUBLIC])], view(links["bugs"])

    (plain, plain_bugs), (other, other_bugs) = sent(()), sent(OTHER_SECRETS)
    assert plain == other
    assert [reply["ok"] for reply in plain[:4:2]] == [True, True]
    assert [secret for secret in BUGS_KNOW if secret in json.dumps(plain[-2:])] == []
    assert plain_bugs != other_bugs
