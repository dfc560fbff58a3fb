"""The addresses at which phones on the local network may reach this computer."""

import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

from referee.common.errors import Refusal
from referee.common.wording import quoted

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|gpd|ipsec|ppp|tap|veth|virbr|wg|zt)|tun\d*\b|tunnel"
    r"|hamachi|nordlynx|tailscale|vbox|virtual|vmnet|vpn|wireguard|zerotier",
    re.I,
)
"""The names of adapters that lead to containers, virtual machines and VPNs, where no phone is likely to be."""
_SHARED_RANGE = IPv4Network("100.64.0.0/10")
"""Meant for carriers, and used by many VPNs."""
_JOIN = "Join the players' Wi-Fi or a phone's hotspot."


class Address(NamedTuple):
    host: str
    warning: str = ""
    """Why phones may be unable to use it, and the cure."""


def own_addresses() -> list[Address]:
    """Best first: real adapters before virtual ones, then the ranges that routers and hotspots give out."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in (each for each in adapter.ips if each.is_IPv4):
            ip = IPv4Address(each.ip)
            # A prefix of 32 bits leaves no room for a neighbour.
            is_virtual = bool(_VIRTUAL.search(adapter.nice_name)) or ip in _SHARED_RANGE or each.network_prefix == 32
            if not (ip.is_loopback or ip.is_unspecified):
                rank = (ip.is_link_local, is_virtual, not ip.is_private, not str(ip).startswith("192.168."))
                ranked.append((rank, ip, Address(str(ip), _warning(ip, is_virtual=is_virtual))))
    return list(dict.fromkeys(address for _, _, address in sorted(ranked)))


def _warning(ip: IPv4Address, *, is_virtual: bool) -> str:
    if ip.is_link_local:
        return f"Phones are unlikely to reach {ip}, as no router gave it out. {_JOIN}"
    if is_virtual:
        return f"Phones are unlikely to reach {ip}, which seems to belong to a VPN or a virtual machine. {_JOIN}"
    return ""


def address_for_phones(chosen: str = "") -> Address:
    """The chosen one, or else the best, as the network stands at this moment."""
    own = own_addresses()
    if not chosen:
        return own[0] if own else Address(LOOPBACK, f"Phones cannot reach this computer: it is on no network. {_JOIN}")
    cure = "Type serve lan to use the likeliest address."
    if IPv4Address(chosen).is_loopback:
        return Address(chosen, f"Phones cannot reach {chosen}, which works on this computer only. {cure}")
    foreign = Address(chosen, f"Phones cannot reach {chosen} unless it is forwarded: it is not this computer's. {cure}")
    return next((address for address in own if address.host == chosen), foreign)


def check_address(text: str) -> None:
    try:
        IPv4Address(text)
    except ValueError:
        raise Refusal(f"{quoted(text)} is not an address. Give four numbers, such as 192.168.1.20.") from None
