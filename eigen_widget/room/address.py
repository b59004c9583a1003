"""Where guests find a room: its links, their QR codes, and who can reach it."""

import ipaddress
import re
import socket
from functools import lru_cache
from urllib.parse import urlsplit

import psutil
import segno

from ..rules.errors import quoted

#: Adapters of containers, virtual machines and tunnels, which a classroom cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tap", "bridge", "wg")
#: Words in such adapters' names on Windows, and how their hardware addresses begin anywhere.
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "tailscale", "zerotier", "wireguard", "bluetooth")
_VIRTUAL_MAKERS = ("005056c0", "0a0027", "00155d", "001c42", "0242", "00ff")


class Address:
    """Where guests reach a room."""

    def __init__(self, port: int, *, share: bool, url: str | None) -> None:
        host = network_address() if share else "127.0.0.1"
        others = [other for other in network_addresses() if other != host] if share else []
        self.base = (url or f"http://{host or '127.0.0.1'}:{{port}}").replace("{port}", str(port))
        self.base = self.base.rstrip("/")
        parts = urlsplit(self.base)
        self.origin = f"{parts.scheme}://{parts.netloc}".lower() if url else None
        if share:
            self.reach = (
                f"Port {port} is open to every device that can reach this computer. Only a link "
                "lets anyone in, but the traffic is not encrypted: others on the network could "
                "read the links and the game."
            )
            if not host and not url:
                self.reach += " This computer seems to be on no network, so the links are its own."
            if others and not url:
                self.reach += (
                    f" If the links do not open, this computer is also at {', '.join(others[:3])}: "
                    f'try url="http://{others[0]}:{{port}}".'
                )
        elif url:
            self.reach = f"Guests come through {self.origin}. The port itself is closed to others."
        else:
            self.reach = "The links work on this computer alone. For other devices, use share=True."


def check_url(url: object) -> None:
    parts = urlsplit(url) if isinstance(url, str) else None
    if url is not None and not (parts and parts.scheme in ("http", "https") and parts.netloc):
        example = "https://hub.example.org/user/ada/proxy/{port}"
        raise ValueError(f"url is the address that guests use, like {example}: not {quoted(url)}")


def network_address() -> str | None:
    """This computer's likeliest address on the local network."""
    return next(iter(network_addresses()), None)


def network_addresses() -> list[str]:
    """The likeliest first."""
    states, found = psutil.net_if_stats(), []
    for adapter, addresses in psutil.net_if_addrs().items():
        is_up = adapter not in states or states[adapter].isup
        name = adapter.lower()
        hardware = [
            re.sub("[-:]", "", a.address).lower() for a in addresses if a.family == psutil.AF_LINK
        ]
        is_virtual = (
            name.startswith(_VIRTUAL)
            or any(word in name for word in _VIRTUAL_WORDS)
            or any(each.startswith(_VIRTUAL_MAKERS) for each in hardware)
        )
        for each in addresses:
            if is_up and each.family == socket.AF_INET:
                address = ipaddress.ip_address(each.address)
                if not (address.is_loopback or address.is_link_local):
                    # A computer is the first address only of a network that it makes itself.
                    is_own_network = each.address.endswith(".1")
                    found.append((is_virtual, is_own_network, not address.is_private, each.address))
    return [address for *_, address in sorted(found)]


@lru_cache(maxsize=32)
def qr_code(url: str) -> tuple[str, int]:
    """An SVG path of unit squares, and the size of the whole with its margin."""
    rows = [list(row) for row in segno.make(url, micro=False).matrix_iter(border=4)]
    path = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    return "".join(path), len(rows)
