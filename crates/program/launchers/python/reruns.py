"""Runs a plain program again and again in one process, which costs far less than a fork.

A program is plain if all that it can change is in modules whose variables can be put back.
"""

import _thread
import os
import sys
from types import FrameType

from . import console, wire
from .program import Program

PLAIN_MODULES = set(
    """__future__ abc array bisect collections copy dataclasses datetime enum fractions functools
    heapq itertools math numbers operator os platform pprint random re secrets statistics string
    subprocess sys textwrap time typing""".split()
)
LASTING_NAMES = set(
    """__del__ __import__ addaudithook chdir close closerange dup2 environ exec fchdir fdopen
    meta_path nice open path putenv set_int_max_str_digits setprofile setrecursionlimit settrace
    umask unsetenv""".split()
)
# A run keeps its thread and its objects for good, so a process serves only so many.
MOST_RUNS = 50
MOST_OBJECTS = 500_000
STACK = 4 << 20

kept: "list[object]" = []


def is_plain(program: Program) -> bool:
    libraries = program.imports - program.own_names()
    return libraries <= PLAIN_MODULES and not program.names & LASTING_NAMES


def serve(program: Program, seed: int) -> None:
    """Ends the process with the last run that it can serve."""
    _thread.stack_size(STACK)
    used = program.imports | {"builtins", "sys"}
    modules = [sys.modules[name] for name in used if name in sys.modules]
    saved = [(names, dict(names)) for names in [sys.modules, *map(vars, modules)]]
    most_objects = sys.getallocatedblocks() + MOST_OBJECTS
    while True:
        code = Run(program, seed).to_its_end()
        if len(kept) == MOST_RUNS or sys.getallocatedblocks() > most_objects:
            os._exit(code)
        for names, as_they_were in saved:
            names.update(as_they_were)
            if len(names) > len(as_they_were):
                for name in names.keys() - as_they_were.keys():
                    del names[name]
        wire.say(b"ended %d" % code)
        seed = wire.next_start()


class Run:
    def __init__(self, program: Program, seed: int) -> None:
        self.program, self.seed, self.code = program, seed, 0
        self.running = _thread.allocate_lock()

    def to_its_end(self) -> int:
        """Returns the exit code."""
        console.drop = self.drop
        self.running.acquire()
        _thread.start_new_thread(self.run, ())
        self.running.acquire()
        # Freeing its modules could run some of the program's code, and closing its input would
        # wait for the read that was dropped.
        kept.append((sys.modules.copy(), sys.stdin, sys.__stdin__))
        return self.code

    def run(self) -> None:
        try:
            self.code = self.program.run(self.seed)
        except BaseException:
            os._exit(1)
        self.running.release()

    def drop(self) -> None:
        """Never returns, since the program could catch an exception."""
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                os._exit(0)  # The next run would wait for this import to finish.
            frame = frame.f_back
        never = _thread.allocate_lock()
        never.acquire()
        self.running.release()
        never.acquire()
