"""Clients that never finish their requests."""

import socket
from urllib.parse import urlsplit

import pytest

from referee.web import connections, server
from tests.web.clients import PATIENCE, fetch

HALF = b"GET / HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture
def begin(tidy):
    def send(link, data):
        client = tidy.enter_context(socket.create_connection(("127.0.0.1", urlsplit(link).port), timeout=PATIENCE))
        client.sendall(data)
        return client

    return send


def test_a_client_that_stops_asking_is_hung_up_on_and_an_open_page_is_not(umpire, serve, watch, begin, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0.5)
    link = serve(umpire)["public"]
    stream = watch(link)
    clients = [begin(link, data) for data in (b"", HALF, HALF + b"\r\n" + HALF)]
    assert [client.makefile("rb").read().count(b"HTTP/1.1 200") for client in clients] == [0, 0, 1]
    umpire.do("note Still here")
    assert "Still here" in stream.board("Still here")


def test_half_sent_requests_cannot_fill_the_server(umpire, serve, watch, begin, monkeypatch):
    # A tenth of the real limits, as some systems allow few open files.
    monkeypatch.setattr(server, "_MOST_CONNECTIONS", server._MOST_CONNECTIONS // 10)
    monkeypatch.setattr(connections, "MOST_WAITING", connections.MOST_WAITING // 10)
    link = serve(umpire)["public"]
    stream = watch(link)
    for _ in range(52):
        begin(link, HALF)
    assert fetch(link).status == 200
    umpire.do("note Still here")
    assert "Still here" in stream.board("Still here")
