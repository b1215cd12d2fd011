"""Notices to the grader and orders from it. `run/notice.rs` describes them."""

import os

SIGN = b"\xff"
MODE = os.environ["TICTACTOE_MODE"]
TELLS = MODE in ("warm", "cold")
# The program may close or replace its own descriptors.
ORDERS, NOTICES = os.dup(0), os.dup(1)
unread = bytearray()


def say(notice: bytes) -> None:
    if TELLS:
        os.write(NOTICES, SIGN + b"grader " + notice + b"\n")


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
