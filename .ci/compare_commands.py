"""Runs the commands of two checkouts, and names what the older one offers and the newer lacks.

Usage: compare_commands.py OLD NEW
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

# Each is a package and its arguments. Paths are in the older checkout, so that its transcripts,
# rubrics and programs are the input of both.
HELP = ["xtask grade", "xtask docs", "project3-cli", "assignment9-cli"]
GOOD = "{old}/tests/submissions/assignment9/handout.py"
BAD = "{old}/tests/sample-class/student-b.py"
RUNS = [
    "xtask grade --format json --transcripts {old}/tests/transcripts",
    f"xtask grade assignment9 {GOOD} --format json --timeout 20 --jobs 1",
    f"xtask grade assignment9 {GOOD} --rubric {{old}}/crates/grader/rubrics/assignment9.toml",
    f"xtask grade assignment9 {BAD} --format json",
    f"xtask grade assignment9 {BAD} --format gradescope",
    "xtask grade assignment9 --class {old}/tests/sample-class --format json --out {out}",
    "xtask grade project3 {old}/tests/submissions/project3/handout --format json",
    "xtask grade project3 {old}/missing --format gradescope",
    "xtask grade project4 {old}",
    "project3-cli --computer perfect --seed 7 --computer-moves 0,3",
    "project3-cli --computer-moves 9",
    "assignment9-cli --players 1",
    "assignment9-cli --players 3",
]


def run(checkout: Path, words: list[str]) -> subprocess.CompletedProcess[str]:
    """Runs a package of a checkout, with no input."""
    cargo = ["cargo", "run", "--quiet", "--locked", "--package", words[0], "--", *words[1:]]
    variables = {name: value for name, value in os.environ.items() if name != "CARGO_TARGET_DIR"}
    return subprocess.run(
        cargo, cwd=checkout, env=variables, input="", capture_output=True, text=True, check=False
    )


def fields(value: object, path: str = "") -> Iterator[str]:
    """The path and type of everything in a JSON value."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield f"field {path}.{name}"
            yield from fields(item, f"{path}.{name}")
    elif isinstance(value, list):
        for item in value:
            yield from fields(item, f"{path}[]")
    elif value is not None:
        yield f"{type(value).__name__.replace('int', 'float')} at {path}"


def offers(checkout: Path, old: Path, command: str) -> set[str]:
    """What a script could rely on: the exit code, flags, JSON fields and files."""
    with tempfile.TemporaryDirectory() as out:
        done = run(checkout, [word.format(old=old, out=out) for word in command.split()])
        found = {f"exit code {done.returncode}"}
        found |= {f"file {path.name}" for path in Path(out).iterdir() if path.is_file()}
    if done.returncode == 101:
        sys.exit(f"error: `{command}` does not run in {checkout}:\n{done.stderr}")
    if command.endswith("--help"):
        flags = re.findall(r"^ +(?:-\w, )?(--[\w-]+)", done.stdout, re.MULTILINE)
        found |= {f"flag {flag}" for flag in flags}
    if done.stdout.startswith("{"):
        found |= set(fields(json.loads(done.stdout)))
    return found


def main(old: Path, new: Path) -> int:
    """Returns 1 if anything is lost."""
    lost, compared = [], 0
    for command in [f"{words} --help" for words in HELP] + RUNS:
        promised = offers(old, old, command)
        compared += len(promised)
        lost += [f"{command}: lost {it}" for it in sorted(promised - offers(new, old, command))]
    print(*lost, f"{len(lost)} of {compared} flags, exit codes, fields and files lost", sep="\n")
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main(*(Path(folder).resolve() for folder in sys.argv[1:])))
