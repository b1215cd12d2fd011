"""Pipes that look like a terminal, and say when the program waits for a line."""

import io
import os
import sys

from . import clock, sites, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer

SIZE = os.terminal_size((200, 50))
PRINTING = wire.NOTICE % b"printing %s"

screens: "list[Screen]" = []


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

    def readinto(self, target: "WriteableBuffer") -> int:
        buffer = memoryview(target)
        line = self.rest or wait_for_a_line()
        size = min(len(line), len(buffer))
        buffer[:size], self.rest = line[:size], line[size:]
        return size


class Terminal(io.FileIO):
    def isatty(self) -> bool:
        return True


class Screen(io.BufferedWriter):
    """Puts before each piece of output a notice of where it was printed."""

    is_at_line_start = True

    def write(self, data: "ReadableBuffer") -> int:
        text = bytes(data)
        # `print` writes the end of its line by itself.
        if text != b"\n" or self.is_at_line_start:
            # A stream of the program's own may have held this back since an earlier line.
            is_direct = sys.stdout is sys.__stdout__ or type(sys.stdout) is not io.TextIOWrapper
            super().write(PRINTING % (sites.here() if is_direct else sites.UNKNOWN) + text)
        else:
            super().write(text)
        self.is_at_line_start = text.endswith(b"\n")
        return len(text)


def wait_for_a_line() -> bytes:
    flush()
    sites.stop_working()
    with clock.reading:
        wire.say(b"waiting " + sites.here())
        line = wire.next_line()
    if line == wire.SIGN + b"drop\n":
        drop()
    sites.start_working()
    for stream in screens:
        stream.is_at_line_start = True
    return b"" if line.startswith(wire.SIGN) else line


def drop() -> None:
    """Ends the run at once. A process that serves many runs puts its own way here."""
    os._exit(0)


def flush() -> None:
    """Shows a prompt that was never flushed, as IDLE and PyCharm do."""
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            if stream is not None:
                stream.flush()
        except (AttributeError, OSError, ValueError):
            pass


def screen(descriptor: int, errors: str) -> io.TextIOWrapper:
    buffer = Screen(Terminal(descriptor, "w", closefd=False))
    screens.append(buffer)
    return io.TextIOWrapper(buffer, "utf-8", errors, "\n", line_buffering=True, write_through=True)


def ask_unseen(prompt: str = "Password: ", stream: object = None, **_: object) -> str:
    return input(prompt)


def reset() -> None:
    screens.clear()
    stdin = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
    stdout, stderr = screen(1, "surrogateescape"), screen(2, "backslashreplace")
    vars(sys).update(stdin=stdin, stdout=stdout, stderr=stderr)
    vars(sys).update(__stdin__=stdin, __stdout__=stdout, __stderr__=stderr)


def install() -> None:
    vars(os).update(
        isatty=lambda descriptor: descriptor in (0, 1, 2),
        get_terminal_size=lambda descriptor=1: SIZE,
    )
    if "getpass" in sys.modules:
        vars(sys.modules["getpass"]).update(getpass=ask_unseen)
