"""Tells the grader where in its source the program prints, waits, crashes or hangs."""

import _thread
import sys
from time import sleep

from . import wire

TYPE_CHECKING = False  # Importing `typing` would slow every start.
if TYPE_CHECKING:
    from types import FrameType, TracebackType

    # A call is the number of a file, a line and a function.
    Call = tuple[int, int, str]

UNKNOWN = b"0"
MOST_CALLS = 24
SECONDS_BETWEEN_SAMPLES = 0.01
SAMPLER_STACK = 256 << 10

# The program's files, by path, with the numbers that the grader knows them by.
files: "dict[str, int]" = {}
numbers: "dict[tuple[Call, ...], bytes]" = {}
unused_numbers = iter(range(1, sys.maxsize))
# While the program works on an answer, a list of its own that holds the working thread.
working: "list[int] | None" = None


def here() -> bytes:
    """The number of the site that this thread is at."""
    return of_frame(sys._getframe())


def of_frame(frame: "FrameType | None") -> bytes:
    calls = []
    while frame is not None:
        code = frame.f_code
        if code.co_filename in files:
            calls.append((files[code.co_filename], frame.f_lineno or 0, code.co_name))
        frame = frame.f_back
    return numbers.get(tuple(calls)) or number_for(calls)


def of_traceback(trace: "TracebackType | None") -> bytes:
    calls = []
    while trace is not None:
        code = trace.tb_frame.f_code
        if code.co_filename in files:
            calls.append((files[code.co_filename], trace.tb_lineno or 0, code.co_name))
        trace = trace.tb_next
    return number_for(calls[::-1])


def number_for(calls: "list[Call]") -> bytes:
    """Takes the innermost call first, and describes a site that the grader has not heard of."""
    site = tuple(without_recursion(calls)[:MOST_CALLS])
    if not site:
        return UNKNOWN
    if site not in numbers:
        number = b"%d" % next(unused_numbers)
        text = "".join(f"\t{file}\t{line}\t{name}" for file, line, name in site)
        wire.say(b"site " + number + text.encode())
        numbers[site] = number
    return numbers[site]


def without_recursion(calls: "list[Call]") -> "list[Call]":
    """Where a function is called again, forgets all that led from its first call to the second."""
    kept: list[Call] = []
    for file, line, name in reversed(calls):
        if name == "<module>":
            name = ""
        elif name.startswith("<") and name != "<lambda>" and kept:
            # A comprehension, which only some versions run as a function.
            name = kept[-1][2]
        functions = [(call[0], call[2]) for call in kept]
        if (file, name) in functions:
            del kept[functions.index((file, name)) :]
        kept.append((file, line, name))
    return kept[::-1]


def start_working() -> None:
    global working
    working = [_thread.get_ident()]


def stop_working() -> None:
    global working
    working = None


def start_sampling() -> None:
    usual = _thread.stack_size(SAMPLER_STACK)
    _thread.start_new_thread(sample, ())
    _thread.stack_size(usual)


def sample() -> None:
    """Says again and again where the program is, while one answer takes long."""
    while wire.reports_waits:
        before = working
        sleep(SECONDS_BETWEEN_SAMPLES)
        if before is not None and before is working and wire.reports_waits:
            wire.say(b"running " + of_frame(sys._current_frames().get(before[0])))
