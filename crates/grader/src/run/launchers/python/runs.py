"""Runs a program once, or in a fork of this interpreter each time that the grader asks."""

import gc
import os
import sys

from . import chance, clock, commands, console, wire
from .program import Program

fork = getattr(os, "fork", None)


def main() -> None:
    sys.dont_write_bytecode = True
    program = Program(sys.argv[1], sys.argv[2:])
    program.preload()
    commands.install(program.names)
    if wire.MODE != "attached":
        clock.install()
        chance.install(program.constants)
    if wire.MODE in ("warm", "cold"):
        console.install()
    if wire.MODE == "warm":
        serve(program)
    else:
        program.move_in()
        run(program, int(os.environ["TICTACTOE_SEED"]))


def run(program: Program, seed: int) -> None:
    if wire.MODE != "attached":
        clock.reset(seed)
        chance.reset(seed)
    os._exit(program.run())


def serve(program: Program) -> None:
    lifeline = Lifeline() if sys.platform == "linux" else None
    program.move_in()
    # A collection in a fork would copy every page that it looks at.
    getattr(gc, "freeze", gc.collect)()
    for line in iter(wire.next_line, b""):
        if line == wire.SIGN + b"check\n":
            print("python", sys.version_info[1])
            wire.say(b"ended %d" % (len(program.compiled) < len(set(program.files))))
        elif line.startswith(wire.SIGN + b"start "):
            child = fork()
            if child == 0:
                try:
                    if lifeline:
                        lifeline.hold()
                    run(program, int(line.split()[1]))
                finally:
                    os._exit(1)
            status = os.waitpid(child, 0)[1]
            if has_children():
                wire.say(b"untold")
            code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
            wire.say(b"ended %d" % code)


def has_children() -> bool:
    """On Linux, whatever a run left behind has become a child of this process."""
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


class Lifeline:
    """Ends a fork when this process dies: the pipe closes then, and its SIGIO is fatal."""

    def __init__(self) -> None:
        import fcntl

        self.fcntl = fcntl
        self.reader, self.writer = os.pipe()

    def hold(self) -> None:
        os.close(self.writer)
        try:
            self.fcntl.fcntl(self.reader, self.fcntl.F_SETOWN, os.getpid())
            self.fcntl.fcntl(self.reader, self.fcntl.F_SETFL, os.O_ASYNC)
        except OSError:
            pass  # The fork is still ended with its process group.
