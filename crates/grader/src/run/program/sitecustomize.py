"""Loaded before a student's program, so that a hundred games need no patience."""

import os
import random
import time

LONGEST_PAUSE = 5
real_sleep = time.sleep
real_system = os.system


def sleep(seconds: float) -> None:
    """Cuts a pause for effect short. A longer one is left alone, to be seen as a hang."""
    real_sleep(seconds / 1000 if seconds <= LONGEST_PAUSE else seconds)


def system(command: str) -> int:
    """Skips clearing the screen, whichever operating system the student had in mind."""
    words = set(command.lower().replace("|", " ").split())
    return 0 if words <= {"cls", "clear", "pause"} else real_system(command)


time.sleep = sleep
os.system = system

entropy = random.Random("run " + os.environ["TICTACTOE_SEED"])
real_seed = random.Random.seed


def seed(self: random.Random, a: object = None, version: int = 2) -> None:
    """Takes the run's own numbers in place of the system's or the clock's."""
    is_the_time = isinstance(a, (int, float)) and a > 1e9
    real_seed(self, entropy.getrandbits(64) if a is None or is_the_time else a, version)


random.Random.seed = seed
random.seed = random._inst.seed
random._urandom = lambda size: bytes(entropy.getrandbits(8) for _ in range(size))
random.seed()
