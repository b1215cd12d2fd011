"""Notices to the grader and orders from it. `notice.rs` in `process` describes them."""

import os

SIGN = b"\xff"
MODE = os.environ["TICTACTOE_MODE"]
TELLS = MODE in ("warm", "cold")
# The program may close or replace its own descriptors.
ORDERS, NOTICES = os.dup(0), os.dup(1)
NOTICE = SIGN + b"grader %s\n"
unread = bytearray()
reports_waits = TELLS


def say(notice: bytes) -> None:
    if TELLS:
        os.write(NOTICES, NOTICE % notice)


def stop_reporting_waits() -> None:
    """Another process may read the input from here on, and will not say when it waits."""
    global reports_waits
    reports_waits = False
    say(b"untold")


def next_line() -> bytes:
    """A typed line or an order, with its newline. Empty once the grader has hung up."""
    while b"\n" not in unread:
        more = os.read(ORDERS, 65536)
        if not more:
            return b""
        unread.extend(more)
    line = bytes(unread[: unread.index(b"\n") + 1])
    del unread[: len(line)]
    return line


def next_start() -> int:
    """Waits for the order to start, and returns its seed."""
    for line in iter(next_line, b""):
        if line.startswith(SIGN + b"start "):
            return int(line.split()[1])
    os._exit(0)
