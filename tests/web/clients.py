"""Plain HTTP clients, for a server on this machine."""

import json
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

PATIENCE = 20
"""Seconds before a test gives up, so that a fault cannot hang it."""


def _ask(link, method="GET", headers=None, query="", body=None):
    address = urlsplit(link)
    assert address.hostname == "127.0.0.1"
    connection = HTTPConnection(address.hostname, address.port, timeout=PATIENCE)
    connection.request(method, address.path + query, body, headers or {})
    return connection, connection.getresponse()


def _headers(response):
    return {name: value for name, value in response.getheaders() if name != "date"}


def fetch(link, method="GET", headers=None, query="", body=None):
    connection, response = _ask(link, method, headers, query, body)
    try:
        return SimpleNamespace(status=response.status, headers=_headers(response), text=response.read().decode())
    finally:
        connection.close()


def view(link):
    return json.loads(fetch(link.rstrip("/") + "/view").text)


def post(link, end="lines", headers=None, **body):
    """The reply's fields, and its status."""
    response = fetch(f"{link.rstrip('/')}/{end}", "POST", headers, body=json.dumps(body))
    return {**json.loads(response.text), "status": response.status}


class Stream:
    """What an open page is sent. `received` has every byte of it but the date."""

    def __init__(self, link):
        self._connection, self._response = _ask(link, query="?live")
        assert self._response.status == 200
        self.received = str(_headers(self._response))

    def event(self):
        """Its name and data, or None at the end of the stream."""
        fields = {}
        while (line := self._response.readline().decode()) != "\n":
            if not line:
                return None
            self.received += line
            name, _, value = line.partition(": ")
            fields[name] = value.strip()
        return fields.get("event", "board"), json.loads(fields["data"])

    def board(self, holding=""):
        """The next one that holds these words."""
        while True:
            name, data = self.event()
            if name == "board" and holding in data:
                return data

    def close(self):
        self._connection.close()
