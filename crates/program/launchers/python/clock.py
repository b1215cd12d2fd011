"""A clock that depends only on the seed, and pauses that move it on without taking any time."""

import sys
import time
from _thread import get_ident

from . import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from threading import Event
    from typing import Any

# Seconds of pauses that are skipped in one answer. Later ones are real, to be seen as a hang.
SKIPPED_PER_ANSWER = 60
LONGEST_BACKGROUND_PAUSE = 5
# Each look moves the clock on, so that a loop which waits for it soon ends.
TICK = 0.001
EPOCH = 1_700_000_000

real_sleep = time.sleep
now = 0.0
skipped = 0.0
foreground: "set[int]" = set()


class Reading:
    """Entered while a thread waits for a line."""

    is_on = False

    def __enter__(self) -> None:
        foreground.add(get_ident())
        self.is_on = True

    def __exit__(self, *_: object) -> None:
        global skipped
        self.is_on, skipped = False, 0.0


reading = Reading()


def reset(seed: int) -> None:
    global now, skipped
    now, skipped = EPOCH + seed % 10**13 / 10**6, 0.0
    foreground.clear()
    foreground.add(get_ident())


def look() -> float:
    global now
    now += TICK
    return now


def skips(seconds: object) -> bool:
    """Whether a pause counts as over already."""
    global now, skipped
    if not isinstance(seconds, (int, float)) or seconds < 0:
        return False
    now += seconds
    if get_ident() not in foreground:
        # A thread that counts down while the player thinks must take its time.
        real_sleep(2 * TICK)
        return seconds <= LONGEST_BACKGROUND_PAUSE and not reading.is_on
    skipped += seconds
    if skipped >= SKIPPED_PER_ANSWER:
        wire.say(b"sleeping")
    return skipped < SKIPPED_PER_ANSWER


def sleep(seconds: float) -> None:
    if not skips(seconds):
        real_sleep(seconds)


def shorten_events(event: "Any") -> None:
    real_wait = event.wait

    def wait(self: "Event", timeout: "float | None" = None) -> bool:
        is_a_pause = get_ident() in foreground and not self.is_set()
        return bool(real_wait(self, TICK if is_a_pause and skips(timeout) else timeout))

    event.wait = wait


def install() -> None:
    vars(time).update(sleep=sleep)
    clocks = ["time", "perf_counter"]
    if "threading" in sys.modules:
        shorten_events(sys.modules["threading"].Event)
    if "asyncio" in sys.modules:
        asyncio = sys.modules["asyncio"]
        real = asyncio.sleep
        vars(asyncio).update(
            sleep=lambda delay, result=None: real(0 if skips(delay) else delay, result)
        )
    else:
        # An event loop sets its timers by this one.
        clocks.append("monotonic")
    for name in clocks:
        setattr(time, name, look)
        setattr(time, name + "_ns", lambda: int(look() * 10**9))
