"""Where phones in the room can reach this server, found without sending anything anywhere."""

import ipaddress
import socket

import psutil
import streamlit as st
from streamlit import net_util

from core.ui.shell import base_path

_EVERYWHERE = ("0.0.0.0", "::", "", None)
# Interfaces of containers, virtual machines and tunnels, which no phone in the room is on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale", "wg")


def keep_streamlit_at_home() -> None:
    """It would ask an outside service for this machine's address whenever a websocket comes from
    an origin that it does not know."""
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def _own_hosts() -> list[str]:
    """The likeliest first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    interfaces = sorted(up, key=lambda name: (name.lower().startswith(_VIRTUAL), name))
    addresses = psutil.net_if_addrs()
    return [
        found.address
        for name in interfaces
        for found in addresses.get(name, ())
        if found.family == socket.AF_INET and not found.address.startswith("169.254.")
    ]


def address_at(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}:{st.get_option('server.port')}{base_path()}/"


def room_addresses() -> list[str]:
    """None where the server listens on this machine only."""
    host = st.get_option("server.address")
    hosts = _own_hosts() if host in _EVERYWHERE else [host]
    return [address_at(host) for host in hosts if not is_loopback(host)]


def welcome() -> str:
    host = st.get_option("server.address")
    lines = ["priorlab is running."]
    if host in _EVERYWHERE or is_loopback(host):
        local = "localhost" if host in (*_EVERYWHERE, "127.0.0.1") else host
        lines.append(f"On this computer: {address_at(local)}")
    lines += [f"For the room:     {address}" for address in room_addresses()]
    return "\n  ".join(lines)
