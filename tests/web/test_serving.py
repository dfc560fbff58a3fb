"""Starting and stopping the pages, and who is let in."""

import json
import re
import socket
from urllib.parse import urlsplit

import pytest

from referee.web import pages, server, serving
from referee.web.serving import Pages
from tests.umpire import Umpire
from tests.web.clients import fetch


def test_run_with_serve_gives_a_link_for_each_audience_and_only_json(referee):
    done = referee("run", "vip-hunt", "--serve", "--json", typed=b"links\n")
    links = json.loads(done.out)["data"]["links"]
    assert (done.status, list(links)) == (0, ["public", "mi", "bugs"])
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", links["public"])
    # 128 bits take 22 letters of base 64.
    assert re.fullmatch(re.escape(links["public"]) + r"bugs/[\w-]{22}", links["bugs"])
    assert links["mi"][-22:] != links["bugs"][-22:]
    assert links["public"] in done.err
    assert links["bugs"] not in done.err


def test_nothing_is_served_until_it_is_asked_for(referee):
    done = referee("run", "vip-hunt", typed=b"links\nrevoke bugs\n")
    assert (done.status, done.out.count("not being served. Type serve")) == (1, 2)


def test_it_listens_on_loopback_unless_asked_for_the_local_network(umpire, serve, monkeypatch):
    hosts, listen = [], server._listen

    def listen_on_loopback(host, port):
        hosts.append(host)
        return listen("127.0.0.1", port)

    monkeypatch.setattr(server, "_listen", listen_on_loopback)
    port = urlsplit(serve(umpire)["public"]).port
    assert umpire.ask("serve lan; links")["links"]["public"] == f"http://192.0.2.7:{port}/"
    umpire.do("serve")
    assert hosts == ["127.0.0.1", "0.0.0.0", "127.0.0.1"]


def test_serve_off_hangs_up_and_serve_brings_back_the_same_links(umpire, serve, watch):
    links = serve(umpire)
    stream = watch(links["mi"])
    stream.board()
    umpire.do("serve off")
    assert stream.event() is None
    assert umpire.pages.server is None
    assert umpire.ask("serve; links")["links"] == links
    assert fetch(links["mi"]).status == 200


def test_a_bad_port_is_refused_and_the_pages_go_on(umpire, serve):
    links = serve(umpire)
    assert "70000" in umpire.refused("serve port 70000")
    assert fetch(links["public"]).status == 200


def test_a_busy_port_gives_way_to_a_free_one(umpire):
    with socket.create_server(("127.0.0.1", 0)) as squatter, umpire.game:
        port = squatter.getsockname()[1]
        Pages(umpire.game)
        reply = umpire.do(f"serve port {port}; links")
        assert f"Port {port} was busy" in reply.text
        assert fetch(reply.data["links"]["public"]).status == 200


def test_the_game_opens_even_if_no_port_can_be_had(referee, monkeypatch):
    def forbidden(address):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(server.socket, "create_server", forbidden)
    done = referee("run", "shock-force-blank", "--serve", typed=b"add a trooper 5,5\n")
    assert (done.status, "Added a.1" in done.out) == (0, True)
    assert "Cannot serve the players' pages: permission denied" in done.err


def test_a_view_is_given_only_its_own_links_unless_a_side_is_named(umpire, serve):
    links = serve(umpire)
    assert list(umpire.ask("view public; links")["links"]) == ["public"]
    assert list(umpire.ask("view mi; links")["links"]) == ["public", "mi"]
    assert umpire.ask("links bugs")["links"] == {"bugs": links["bugs"]}


def test_only_the_exact_link_opens_a_page_or_its_stream(umpire, serve):
    links = serve(umpire)
    root, token = links["public"], links["mi"][-22:]
    wrong = [f"mi/{'A' * 22}", f"mi/{token[:-1]}", f"mi/{token}x", f"mi/{token}/", "mi/", "mi", "mi/%C5%9F%FF"]
    wrong += [f"{side}/{token}" for side in ("bugs", "umpire", "public", "martians")]
    answers = {(r.status, r.text) for path in wrong for r in (fetch(root + path), fetch(root + path, query="?live"))}
    ((status, text),) = answers
    assert (status, "Ask the umpire for a new one" in text) == (404, True)
    assert [fetch(link).status for link in links.values()] == [200, 200, 200]


def test_a_page_itself_is_only_read(umpire, serve):
    links = serve(umpire)
    for link in (links["public"], links["mi"]):
        assert {fetch(link, method).status for method in ("POST", "PUT", "PATCH", "DELETE", "OPTIONS")} == {405}
        for head in (fetch(link, "HEAD"), fetch(link, "HEAD", query="?live")):
            assert (head.status, head.text, head.headers["content-type"]) == (200, "", "text/html; charset=utf-8")


def test_a_private_page_is_neither_cached_nor_passed_on(umpire, serve):
    headers = fetch(serve(umpire)["mi"]).headers
    assert (headers["cache-control"], headers["referrer-policy"]) == ("no-store", "no-referrer")


def test_it_answers_to_local_names_only(umpire, serve):
    root = serve(umpire)["public"]
    hosts = {"localhost:1": 200, "laptop.local": 200, "192.0.2.7:8765": 200, "referee.example": 404}
    assert {host: fetch(root, headers={"Host": host}).status for host in hosts} == hosts


def test_revoking_ends_one_sides_pages_and_gives_it_a_new_link(umpire, serve, watch):
    old = serve(umpire)
    bugs, mi = watch(old["bugs"]), watch(old["mi"])
    bugs.board()
    new = umpire.ask("revoke bugs; note Afterwards; links")["links"]
    assert "Afterwards" in mi.board("Afterwards")
    while bugs.event():
        pass
    assert "event: revoked" in bugs.received
    assert "Afterwards" not in bugs.received
    assert [fetch(link).status for link in (old["bugs"], new["bugs"], old["mi"])] == [404, 200, 200]


def test_links_survive_a_restart_and_a_revoked_one_stays_dead(tmp_path, serve):
    save = tmp_path / "game.referee"
    first = Umpire(save=save)
    old = serve(first)
    kept = first.ask("revoke bugs; links")["links"]
    first.game.close()
    root = serve(Umpire(save, seed=None))["public"]
    paths = [urlsplit(link).path[1:] for link in (old["mi"], kept["bugs"], old["bugs"])]
    assert [fetch(root + path).status for path in paths] == [200, 200, 404]
    # A save can be passed round without giving away the links.
    assert not [path for path in paths if path[-22:] in save.read_text(encoding="utf-8")]


@pytest.mark.parametrize("damage", ["{", '["mi"]', '{"mi": "", "bugs": 1}'])
def test_damaged_links_are_replaced_by_sound_ones(tmp_path, home, serve, damage):
    first = Umpire(save=tmp_path / "game.referee")
    serve(first)
    first.game.close()
    (file,) = (home / "links").iterdir()
    file.write_text(damage, encoding="utf-8")
    assert re.search(r"/mi/[\w-]{22}$", serve(Umpire(tmp_path / "game.referee", seed=None))["mi"])


def test_a_fault_in_drawing_a_page_is_logged_and_the_game_goes_on(umpire, serve, home, monkeypatch):
    root = serve(umpire)["public"]
    with monkeypatch.context() as broken:
        broken.setattr(pages, "_map", None)
        page = fetch(root)
    assert (page.status, "tell the umpire" in page.text, "Traceback" in page.text) == (500, True, False)
    assert "TypeError" in (home / "errors.log").read_text(encoding="utf-8")
    umpire.do("note Mended")
    assert "Mended" in fetch(root).text


def test_a_game_whose_port_was_busy_keeps_its_other_one_after_a_restart(tmp_path, monkeypatch, serve):
    save = tmp_path / "game.referee"
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        monkeypatch.setattr(serving, "PORT", squatter.getsockname()[1])
        first = Umpire(save=save)
        links = serve(first)
        first.game.close()
    assert serve(Umpire(save, seed=None)) == links


def test_allow_on_the_command_line_serves_the_pages_and_must_name_a_side(referee):
    done = referee("run", "vip-hunt", "--allow", "mi", "--allow", "umpire", "--json", typed=b"links\n")
    assert list(json.loads(done.out)["data"]["links"]) == ["public", "mi", "bugs", "umpire"]
    done = referee("run", "vip-hunt", "--allow", "martians")
    assert (done.status, "mi, bugs or umpire" in done.err) == (2, True)
