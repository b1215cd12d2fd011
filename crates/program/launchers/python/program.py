"""A student's program: compiled once, and run as `python FILE` would run it."""

import atexit
import builtins
import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType, TracebackType

from . import chance, clock, console, sites, wire

LAUNCHER = os.path.dirname(os.path.dirname(__file__))
RECURSION_LIMIT = sys.getrecursionlimit()
# Importing these has no effect that a program could see, so it is done before the first run.
PRELOADED = """__future__ abc argparse array asyncio bisect collections colorama contextlib copy csv
dataclasses datetime decimal enum fractions functools getpass heapq itertools json logging math
numbers numpy operator pathlib pickle platform pprint queue random re secrets shutil signal
statistics string subprocess tabulate termcolor textwrap threading traceback typing uuid""".split()
BRINGS = {"numpy": ["random", "numpy.random"], "popen": ["subprocess"], "__import__": ["random"]}


class Program:
    def __init__(self, imports: "set[str]", root: str, files: "list[str]") -> None:
        self.imports = imports
        self.root, self.entry, self.files = root, files[0], files
        self.compiled: dict[str, CodeType] = {}
        self.names: set[str] = set()
        self.constants: set[object] = set()
        sites.files.update((path, number) for number, path in enumerate(files))
        for path in files:
            try:
                self.compiled[path] = compile_file(path)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue  # The run that needs this file reports it.
            self.take_note_of(self.compiled[path])

    def take_note_of(self, constant: object) -> None:
        if isinstance(constant, CodeType):
            self.names.update(name.partition(".")[0] for name in constant.co_names)
            constant = constant.co_consts + small_integers(constant)
        if isinstance(constant, (tuple, frozenset)):
            for part in constant:
                self.take_note_of(part)
        else:
            self.constants.add(constant)

    def own_names(self) -> "set[str]":
        """What its modules and packages can be imported as."""
        paths = (os.path.splitext(os.path.relpath(path, self.root))[0] for path in self.files)
        return {name for path in paths for name in path.split(os.sep)} - set(sys.modules)

    def preload(self) -> None:
        wanted = [name for name in PRELOADED if name in self.imports]
        for name, modules in BRINGS.items():
            if name in self.names:
                wanted += modules
        for name in wanted:
            try:
                __import__(name)
            except Exception:  # noqa: S110
                pass  # The program's own import reports it.

    def move_in(self) -> None:
        """Gives the program's own modules their place, ahead of the library's."""
        folder = os.path.dirname(self.entry)
        sys.path[:1] = [folder] + [self.root] * (self.root != folder)
        for path in self.files:
            name = os.path.basename(path)[: -len(".py")]
            origin = getattr(getattr(sys.modules.get(name), "__spec__", None), "origin", None)
            if os.path.dirname(path) == folder and origin not in (None, "built-in", "frozen"):
                del sys.modules[name]
        real_get_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> "CodeType | None":
            return self.compiled.get(loader.path) or real_get_code(loader, name)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
        inside = folder[len(self.root) + 1 :] if folder.startswith(self.root + os.sep) else ""
        self.package = inside.replace(os.sep, ".") or None

    def run(self, seed: int) -> int:
        """Returns the exit code."""
        if wire.MODE != "attached":
            clock.reset(seed)
            chance.reset(seed)
        if wire.TELLS:
            console.reset()
        main = sys.modules["__main__"] = ModuleType("__main__")
        vars(main).update(__file__=self.entry, __package__=self.package, __builtins__=builtins)
        sys.argv = [self.entry]
        sys.setrecursionlimit(RECURSION_LIMIT + depth())
        code = 0
        sites.start_working()
        try:
            exec(self.compiled.get(self.entry) or compile_file(self.entry), vars(main))
        except SystemExit as request:
            code = exit_code(request.code)
        except BaseException as error:
            # In `play`, Ctrl-C is the way out, and no error of the program's.
            if wire.MODE != "attached" or not isinstance(error, KeyboardInterrupt):
                report(error)
            code = 1
        sites.stop_working()
        console.flush()
        return code

    def run_and_exit(self, seed: int) -> None:
        """Leaves out the interpreter's slow tidying up, but nothing that the program asked for."""
        code = self.run(seed)
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        console.flush()
        os._exit(code)


def compile_file(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def small_integers(code: CodeType) -> "tuple[int, ...]":
    """From Python 3.14, these are in the instructions and not among the constants."""
    if sys.version_info < (3, 14):
        return ()
    from opcode import opmap

    pairs = zip(code.co_code[::2], code.co_code[1::2])
    return tuple(value for operation, value in pairs if operation == opmap["LOAD_SMALL_INT"])


def depth() -> int:
    """How many frames the launcher takes, which a program's recursion must not pay for."""
    frame, count = sys._getframe(), 1
    while frame.f_back:
        frame, count = frame.f_back, count + 1
    return count


def exit_code(code: object) -> int:
    if code is None or isinstance(code, int):
        return (code or 0) & 0xFF
    console.flush()
    print(code, file=sys.stderr)
    return 1


def report(error: BaseException) -> None:
    console.flush()
    wire.say(b"crashed " + sites.of_traceback(error.__traceback__))
    cause: BaseException | None = error
    seen = set()
    while cause is not None and id(cause) not in seen:
        seen.add(id(cause))
        cause.__traceback__ = without_the_launcher(cause.__traceback__)
        cause = cause.__cause__ or cause.__context__
    sys.excepthook(type(error), error, error.__traceback__)


def without_the_launcher(trace: "TracebackType | None") -> "TracebackType | None":
    kept = []
    while trace is not None:
        if not trace.tb_frame.f_code.co_filename.startswith((LAUNCHER, "<frozen importlib")):
            kept.append(trace)
        trace = trace.tb_next
    if sys.hexversion >= 0x03070000:  # Before 3.7, a traceback cannot be changed.
        for outer, inner in zip(kept, [*kept[1:], None]):
            outer.tb_next = inner
    return kept[0] if kept else None
