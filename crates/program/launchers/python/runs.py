"""Runs a program once, or each time that the grader asks."""

import gc
import os
import sys

from . import chance, clock, commands, console, reruns, sites, wire
from .program import Program

fork = None if os.environ.get("TICTACTOE_PORTABLE") else getattr(os, "fork", None)


def main() -> None:
    """Takes the program's imports, its root folder and its files, the entry point first."""
    sys.dont_write_bytecode = True
    program = Program(set(sys.argv[1].split()), sys.argv[2], sys.argv[3:])
    program.preload()
    commands.install(program.names)
    if wire.MODE != "attached":
        clock.install()
        chance.install(program.constants)
    if wire.TELLS:
        console.install()
    if wire.MODE == "warm":
        serve(program)
    else:
        program.move_in()
        sites.start_sampling()
        program.run_and_exit(int(os.environ["TICTACTOE_SEED"]))


def serve(program: Program) -> None:
    lifeline = Lifeline() if fork and sys.platform == "linux" else None
    is_plain = reruns.is_plain(program)
    program.move_in()
    # A collection in a fork would copy every page that it looks at.
    getattr(gc, "freeze", gc.collect)()
    for line in iter(wire.next_line, b""):
        if line == wire.SIGN + b"check\n":
            print("python", sys.version_info[1], flush=True)
            wire.say(b"ended %d" % (len(program.compiled) < len(set(program.files))))
        elif line.startswith(wire.SIGN + b"start "):
            child = fork() if fork else 0
            if child == 0:
                work(program, int(line.split()[1]), is_plain, lifeline)
            status = os.waitpid(child, 0)[1]
            if has_children():
                wire.stop_reporting_waits()
            code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
            wire.say(b"ended %d" % code)


def work(program: Program, seed: int, is_plain: bool, lifeline: "Lifeline | None") -> None:
    """Never returns."""
    try:
        if lifeline:
            lifeline.hold()
        sites.start_sampling()
        if is_plain:
            reruns.serve(program, seed)
        program.run_and_exit(seed)
    finally:
        os._exit(1)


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
