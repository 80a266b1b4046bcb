"""Keeps requests off private networks, whatever a page, a redirect or a name server says."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import httpx

from readability_loaders.sources.results import Cause, Refusal
from readability_loaders.sources.settings import SourceSettings

# IPv6 ranges whose last 32 bits are the IPv4 address that a packet ends up at.
_CARRY_IPV4 = tuple(map(ip_network, ("::ffff:0:0/96", "::ffff:0:0:0/96", "::/96", "64:ff9b::/96")))
_LOCAL_NAT64 = ip_network("64:ff9b:1::/48")


def is_public(address: str) -> bool:
    ip = ip_address(address.partition("%")[0])
    if isinstance(ip, IPv6Address):
        if ip.is_site_local or ip in _LOCAL_NAT64:
            return False
        ip = IPv4Address(ip.packed[-4:]) if any(ip in net for net in _CARRY_IPV4) else ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast


class Guard:
    """Guards one request. It checks the host's name first, and then the address really connected to."""

    def __init__(self, url: httpx.URL, settings: SourceSettings) -> None:
        self._host = url.raw_host.decode("ascii")
        self._port = url.port or (443 if url.scheme == "https" else 80)
        names = {self._host.rstrip("."), url.host.rstrip(".")}
        self._is_off = settings.allow_private or not names.isdisjoint(settings.allow_hosts)
        self._is_direct = False

    def check_name(self) -> None:
        """Refuses without connecting. Behind a proxy, which hides the address, this is the only check."""
        if self._is_off:
            return
        try:
            answers = socket.getaddrinfo(self._host, self._port, type=socket.SOCK_STREAM)
        except OSError:
            return  # a proxy may know the name; without one, connecting fails or `trace` checks
        for *_, address in answers:
            self._check(str(address[0]))

    def trace(self, event: str, details: dict[str, Any]) -> None:
        """httpcore's hook. It catches a name that now resolves elsewhere, before a byte is sent."""
        try:
            self._observe(event, details)
        except Refusal:
            details["return_value"].close()
            raise

    async def atrace(self, event: str, details: dict[str, Any]) -> None:
        """The same hook, for an async client."""
        try:
            self._observe(event, details)
        except Refusal:
            await details["return_value"].aclose()
            raise

    def _observe(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.started"):
            self._is_direct = details["host"].lower() == self._host.lower()  # or else it is the proxy
        elif event.endswith("connect_tcp.complete") and self._is_direct and not self._is_off:
            self._check(details["return_value"].get_extra_info("server_addr")[0])

    def _check(self, address: str) -> None:
        if not is_public(address):
            subject = address if address == self._host else f"{self._host} is at {address}, which"
            raise Refusal(
                Cause.PRIVATE_ADDRESS,
                f"{subject} is a private, loopback or link-local address. To allow it, pass "
                f"allow_hosts=[{self._host!r}] or allow_private=True (--allow-host, --allow-private).",
            )
