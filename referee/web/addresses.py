"""The addresses at which phones on the local network may reach this computer."""

import re
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|tap|u?tun|veth|virbr|wg|zt)|tailscale|vbox|virtual|vmnet|vpn|wireguard", re.I
)
"""The names of adapters that lead to containers, virtual machines and VPNs, where no phone is likely to be."""


def usable_addresses() -> list[str]:
    """Best first: real adapters before virtual ones, then the ranges that routers and hotspots give out."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                rank = (is_virtual, not address.is_private, not str(address).startswith("192.168."))
                ranked.append((rank, address))
    return [str(address) for _, address in sorted(ranked)]
