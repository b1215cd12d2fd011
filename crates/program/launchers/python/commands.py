"""Skips the commands that only dress the screen, and tells the grader of any other."""

import os
import sys

from . import console, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from re import Pattern

    Function = Callable[..., object]

STARTERS = ("system", "fork", "execv", "execve", "posix_spawn", "posix_spawnp")


def announced(start: "Function") -> "Function":
    def announce_and_start(*arguments: object, **options: object) -> object:
        console.flush()
        wire.stop_reporting_waits()
        return start(*arguments, **options)

    return announce_and_start


def skipping(run: "Function", success: "Function", harmless: "Pattern[str]") -> "Function":
    def skip_or_run(args: object, *more: object, **options: object) -> object:
        line = " ".join(map(str, args)) if isinstance(args, (list, tuple)) else str(args)
        if not harmless.match(line.lower()):
            return run(args, *more, **options)
        if wire.MODE == "attached" and ("cls" in line.lower() or "clear" in line):
            print("\033[H\033[2J", end="", flush=True)
        return success(args)

    return skip_or_run


def install(names: "set[str]") -> None:
    os.getlogin = lambda: os.environ["USER"]
    for name in STARTERS:
        if hasattr(os, name):
            setattr(os, name, announced(getattr(os, name)))
    if not names & {"system", "subprocess"}:
        return
    import re

    harmless = re.compile(os.environ["TICTACTOE_HARMLESS"])
    vars(os).update(system=skipping(os.system, lambda _: 0, harmless))
    subprocess = sys.modules.get("subprocess")
    if subprocess is not None:
        subprocess.Popen.__init__ = announced(subprocess.Popen.__init__)
        vars(subprocess).update(
            call=skipping(subprocess.call, lambda _: 0, harmless),
            run=skipping(
                subprocess.run,
                lambda args: subprocess.CompletedProcess(args, 0, b"", b""),
                harmless,
            ),
        )
