"""Loaded into every bot process under test. It stops a look-up or a connection that would leave loopback."""

import sys

ON_GUARD, ALARM = "Kept on loopback", "PAST LOOPBACK"
LOOPBACK = ("127.0.0.1", "::1", "localhost")


def host_in(event, arguments):
    """Return the host that an audited call is about to reach, if it is about to reach one."""
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        return arguments[0]
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        return arguments[1][0]
    return None


def guard(event, arguments):
    if (host := host_in(event, arguments)) and host not in LOOPBACK:
        print(ALARM, host, file=sys.stderr, flush=True)
        raise PermissionError(f"{host} is not loopback")


if __name__ == "sitecustomize":
    sys.addaudithook(guard)
    print(ON_GUARD, file=sys.stderr, flush=True)
