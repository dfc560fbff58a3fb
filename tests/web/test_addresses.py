import json
from urllib.parse import urlsplit

import pytest

from referee.web.addresses import own_addresses
from tests.web.networks import join

COMPUTERS = {
    "Linux with containers and a VPN": (
        {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlp2s0": "172.20.10.3"},
        ["172.20.10.3", "10.8.0.2", "172.17.0.1"],
    ),
    "Windows with a virtual machine and no cable": (
        {"VirtualBox Host-Only Adapter": "192.168.56.1", "Realtek Ethernet": "169.254.3.4", "Intel Wi-Fi": "10.0.0.9"},
        ["10.0.0.9", "192.168.56.1", "169.254.3.4"],
    ),
    "a Mac on three networks": (
        {"en5": "100.70.1.2", "en4": "10.1.2.3", "en0": "192.168.1.20"},
        ["192.168.1.20", "10.1.2.3", "100.70.1.2"],
    ),
    "no network": ({"lo": "127.0.0.1", "eth0": "0.0.0.0"}, []),
}


@pytest.mark.parametrize(("addresses", "best_first"), COMPUTERS.values(), ids=COMPUTERS)
def test_the_address_that_a_phone_is_likeliest_to_reach_comes_first(monkeypatch, addresses, best_first):
    join(monkeypatch, addresses)
    assert [address.host for address in own_addresses()] == best_first


def host_in(links):
    return urlsplit(links["public"]).hostname


def test_the_links_follow_the_computer_to_another_network(umpire, serve, monkeypatch):
    serve(umpire)
    assert host_in(umpire.ask("serve lan; links")["links"]) == "192.0.2.7"
    join(monkeypatch, {"wlan0": "198.51.100.9"})
    data = umpire.ask("links")
    assert (host_in(data["links"]), "warning" in data) == ("198.51.100.9", False)


@pytest.mark.parametrize(
    ("addresses", "line", "host", "cause"),
    [
        ({"lo": "127.0.0.1"}, "serve lan", "127.0.0.1", "no network"),
        ({"utun3": "10.8.0.2"}, "serve lan", "10.8.0.2", "VPN"),
        ({"Ethernet 2": "100.101.1.2"}, "serve lan", "100.101.1.2", "VPN"),
        ({"en0": "169.254.3.4"}, "serve lan", "169.254.3.4", "no router"),
        ({"en0": "192.0.2.7", "wg0": "10.8.0.2"}, "serve lan address 10.8.0.2", "10.8.0.2", "VPN"),
        ({"en0": "192.0.2.7"}, "serve address 127.0.0.1", "127.0.0.1", "this computer only"),
        ({"en0": "192.0.2.7"}, "serve address 192.0.2.8", "192.0.2.8", "not this computer's"),
    ],
)
def test_an_address_that_phones_cannot_use_comes_with_a_warning(
    umpire, serve, monkeypatch, addresses, line, host, cause
):
    serve(umpire)
    join(monkeypatch, addresses)
    started, links = umpire.do(line), umpire.do("links")
    assert host_in(links.data["links"]) == host
    assert [cause in text for text in (links.data["warning"], links.text, started.text)] == [True] * 3
    assert "for the local network" not in started.text


def test_an_option_chooses_the_address(referee, monkeypatch):
    join(monkeypatch, {"en0": "192.168.1.20", "en4": "10.1.2.3"})
    data = json.loads(referee("run", "vip-hunt", "--address", "10.1.2.3", "--json", typed=b"links").out)["data"]
    assert (host_in(data["links"]), "warning" in data) == ("10.1.2.3", False)


def test_what_is_not_an_address_is_refused_and_the_pages_go_on(umpire, serve, referee):
    links = serve(umpire)
    assert "four numbers" in umpire.refused("serve lan address 192.168.1")
    assert umpire.ask("links")["links"] == links
    done = referee("run", "vip-hunt", "--address", "wifi")
    assert (done.status, "four numbers" in done.err) == (2, True)
