"""Made-up networks. Whatever the links say, the server listens on loopback."""

import ifaddr

from referee.web import server, serving

LINK_LOCAL_V6 = ("fe80::1", 0, 4)


def join(monkeypatch, addresses):
    """Gives the computer these adapters, by name, and no others."""
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(LINK_LOCAL_V6, 64, name), ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def stay_on_this_machine(monkeypatch, address):
    listen = server._listen
    monkeypatch.setattr(serving, "PORT", 0)
    monkeypatch.setattr(server, "_listen", lambda host, port: listen("127.0.0.1", port))
    join(monkeypatch, {"wlan0": address})
