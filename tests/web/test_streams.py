"""What an open page is sent as the game goes on."""

import socket
from urllib.parse import urlsplit

from referee.web import routes
from tests.umpire import Umpire
from tests.web.clients import fetch
from tests.web.games import BRIEFED, BUGS_KNOW, NEST, OPEN_PLAY, OTHER_SECRETS, nest


def test_thirty_pages_and_a_client_that_never_reads_hold_up_nobody(serve, watch, tidy):
    umpire = Umpire("vip-hunt")
    links = serve(umpire)
    stuck = tidy.enter_context(socket.socket())
    stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stuck.connect(("127.0.0.1", urlsplit(links["public"]).port))
    stuck.sendall(b"GET /?live HTTP/1.1\r\nHost: localhost\r\n\r\n")
    streams = [watch(link) for link in links.values() for _ in range(10)]
    connections = list(umpire.pages.server._server.server_state.connections)
    (line,) = (each for each in connections if each.client == stuck.getsockname())
    line.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
    line.transport.set_write_buffer_limits(1024)
    for number in range(4):
        umpire.do(f"note Line {number}")
        assert all(stream.board(f"Line {number}") for stream in streams)
    assert line.flow.write_paused
    umpire.do("serve off")
    assert umpire.ask("serve; links")["links"] == links


def test_a_quiet_page_is_sent_heartbeats(umpire, serve, watch, monkeypatch):
    monkeypatch.setattr(routes, "HEARTBEAT", 0.01)
    stream = watch(serve(umpire)["public"])
    assert [stream.event()[0] for _ in range(3)] == ["board", "beat", "beat"]


def test_a_page_shows_its_own_view_whatever_the_umpires_screen_shows(serve):
    umpire = nest()
    links = serve(umpire)
    before = [fetch(link).text for link in links.values()]
    umpire.do("view mi", "state", "sight a w1")
    assert [fetch(link).text for link in links.values()] == before


def test_the_map_marks_only_the_last_order_even_when_orders_are_secret(serve):
    umpire = nest()
    link = serve(umpire)["bugs"]
    umpire.do("/move w1 2e")
    marked = fetch(link).text.count('stroke="#f2c14e"')
    umpire.do("/mine 40,30")
    assert fetch(link).text.count('stroke="#f2c14e"') < marked


def everything_sent(umpire, lines, serve, watch):
    """By audience: the page after every line, and the whole stream."""
    links = serve(umpire)
    streams, pages = {name: watch(link) for name, link in links.items()}, dict.fromkeys(links, "")
    for stream in streams.values():
        stream.board()
    for line in lines:
        umpire.do(line)
        for name, link in links.items():
            pages[name] += str(fetch(link))
    umpire.do("note The end")
    for stream in streams.values():
        stream.board("The end")
    return {name: pages[name] + streams[name].received for name in links}, links


def test_no_byte_sent_to_the_mi_or_the_public_holds_a_secret_of_the_bugs(serve, watch):
    umpire = Umpire("dirtside-blank", dice="auto", options={"opportunity-fire": "off"})
    sent, links = everything_sent(umpire, [*NEST, *OPEN_PLAY, "/mine 40,30", "undo"], serve, watch)
    for secret in BUGS_KNOW:
        assert [name for name in sent if secret in sent[name]] == ["bugs"], secret
    assert [name for name in sent if "zznote" in sent[name]] == []
    assert [name for name in sent for side in ("mi", "bugs") if links[side][-22:] in sent[name]] == []


def test_vip_hunt_keeps_the_briefings_the_deck_and_the_missiles_clock(serve, watch):
    umpire = Umpire("vip-hunt", dice="auto")
    sent, _ = everything_sent(umpire, ["next", "note secret zznote", "move a 2e"], serve, watch)
    assert "Missile: end of turn 15" in umpire.do("owed").text
    readers = {audience: [name for name in sent if words in sent[name]] for audience, words in BRIEFED.items()}
    assert readers == {"mi": ["mi"], "bugs": ["bugs"], "umpire": []}
    for secret in ("turn 15", "VIPs Arrive", "Retrieval Ship", "cards left", "zznote"):
        assert [name for name in sent if secret in sent[name]] == [], secret
    assert "missile" not in (sent["bugs"] + sent["public"]).lower()


def test_two_games_that_differ_only_in_secrets_send_the_others_the_same_bytes(serve, watch, monkeypatch):
    monkeypatch.setattr(routes, "HEARTBEAT", 600)

    def sent(secrets):
        umpire = nest()
        links = serve(umpire)
        streams = {name: watch(links[name]) for name in ("public", "mi")}
        pages = {name: [stream.board()] for name, stream in streams.items()}
        for number, line in enumerate(OPEN_PLAY):
            for secret in secrets[2 * number : 2 * number + 2]:
                umpire.do(secret)
            umpire.do(line)
            for name, stream in streams.items():
                pages[name] += [stream.board(), fetch(links[name])]
        return pages, [stream.received for stream in streams.values()], fetch(links["bugs"])

    *plain, plain_bugs = sent(())
    *other, other_bugs = sent(OTHER_SECRETS)
    assert plain == other
    assert plain_bugs != other_bugs
