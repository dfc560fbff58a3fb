import ifaddr
import pytest

from referee.web.addresses import usable_addresses

LINK_LOCAL_V6 = ("fe80::1", 0, 4)
COMPUTERS = {
    "Linux with containers and a VPN": (
        {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlp2s0": "172.20.10.3"},
        ["172.20.10.3", "10.8.0.2", "172.17.0.1"],
    ),
    "Windows with a virtual machine and no cable": (
        {"VirtualBox Host-Only Adapter": "192.168.56.1", "Realtek Ethernet": "169.254.3.4", "Intel Wi-Fi": "10.0.0.9"},
        ["10.0.0.9", "192.168.56.1"],
    ),
    "a Mac on three networks": (
        {"en5": "100.70.1.2", "en4": "10.1.2.3", "en0": "192.168.1.20"},
        ["192.168.1.20", "10.1.2.3", "100.70.1.2"],
    ),
    "no network": ({"lo": "127.0.0.1", "eth0": "0.0.0.0"}, []),
}


@pytest.mark.parametrize(("addresses", "best_first"), COMPUTERS.values(), ids=COMPUTERS)
def test_the_address_that_a_phone_is_likeliest_to_reach_comes_first(monkeypatch, addresses, best_first):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(LINK_LOCAL_V6, 64, name), ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert usable_addresses() == best_first
