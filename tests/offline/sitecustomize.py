"""Keeps a process on loopback. Python runs this file by itself in each process that a test starts."""

import ipaddress
import socket
from functools import wraps


class OfflineError(BaseException):
    """It is no `Exception`, so that code which waits for a network to come up cannot swallow it."""


def require_loopback(host):
    """None, an empty name and an address of zeros stand for this machine."""
    name = host.decode() if isinstance(host, bytes) else host
    if name in (None, "", "localhost"):
        return
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        address = None
    if not (address and (address.is_loopback or address.is_unspecified)):
        raise OfflineError(f"a test tried to reach {name}")


def guard_lookup(real):
    @wraps(real)
    def guarded(host, *arguments, **options):
        require_loopback(host)
        return real(host, *arguments, **options)

    return guarded


def guard_method(real):
    @wraps(real)
    def guarded(self, *arguments):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            require_loopback(arguments[-1][0])
        return real(self, *arguments)

    return guarded


for lookup in ("getaddrinfo", "gethostbyname", "gethostbyname_ex"):
    setattr(socket, lookup, guard_lookup(getattr(socket, lookup)))
for method in ("connect", "connect_ex", "sendto"):
    setattr(socket.socket, method, guard_method(getattr(socket.socket, method)))
