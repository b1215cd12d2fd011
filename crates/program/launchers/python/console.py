"""Pipes that look like a terminal, and say when the program waits for a line."""

import io
import os
import sys

from . import clock, wire

SIZE = os.terminal_size((200, 50))


class Keyboard(io.RawIOBase):
    """Like a terminal, it hands over one line at a time and can be read again after its end."""

    name = "<stdin>"
    rest = b""

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: memoryview) -> int:
        line = self.rest or wait_for_a_line()
        size = min(len(line), len(buffer))
        buffer[:size], self.rest = line[:size], line[size:]
        return size


class Screen(io.FileIO):
    def isatty(self) -> bool:
        return True


def wait_for_a_line() -> bytes:
    flush()
    with clock.reading:
        wire.say(b"waiting")
        line = wire.next_line()
    if line == wire.SIGN + b"drop\n":
        drop()
    return b"" if line.startswith(wire.SIGN) else line


def drop() -> None:
    """Ends the run at once. A process that serves many runs puts its own way here."""
    os._exit(0)


def flush() -> None:
    """Shows a prompt that was never flushed, as IDLE and PyCharm do."""
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            pass


def screen(descriptor: int, errors: str) -> io.TextIOWrapper:
    raw = Screen(descriptor, "w", closefd=False)
    return io.TextIOWrapper(io.BufferedWriter(raw), "utf-8", errors, "\n", line_buffering=True)


def ask_unseen(prompt: str = "Password: ", stream: object = None, **_: object) -> str:
    return input(prompt)


def reset() -> None:
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
    sys.stdout = sys.__stdout__ = screen(1, "surrogateescape")
    sys.stderr = sys.__stderr__ = screen(2, "backslashreplace")


def install() -> None:
    os.isatty = lambda descriptor: descriptor in (0, 1, 2)
    os.get_terminal_size = lambda descriptor=1: SIZE
    if "getpass" in sys.modules:
        sys.modules["getpass"].getpass = ask_unseen
