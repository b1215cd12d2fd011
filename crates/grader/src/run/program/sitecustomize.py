"""Loaded before a student's program, so that a hundred games need no patience."""

import os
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
