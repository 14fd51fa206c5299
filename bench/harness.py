"""What the scripts in this folder share: running the program, and printing Markdown."""

import argparse
import json
import math
import os
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "performance.md"

Json = dict[str, Any]


def say(message: str) -> None:
    print(f"{Path(sys.argv[0]).name}: {message}", file=sys.stderr, flush=True)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def common_options(description: str | None, page: Path = PAGE) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--program", type=Path, help="use this throng, and build nothing")
    parser.add_argument(
        "--docs", action="store_true", help=f"also put the result into docs/{page.name}"
    )
    return parser


class RunError(Exception):
    """A program ended badly, or printed no result."""


@dataclass
class Run:
    status: int
    result: Json
    seconds: float
    peak_bytes: int


def run_for_json(command: Sequence[object], accept: Sequence[int] = (0,)) -> Run:
    """Runs a command that prints one JSON object, and measures the whole process."""
    words = [str(word) for word in command]
    began = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.PIPE) as child:
        assert child.stdout
        output = child.stdout.read()
        _, ending, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(ending)
    seconds = time.perf_counter() - began
    if child.returncode not in accept or not output:
        raise RunError(f"{shlex.join(words)} ended with status {child.returncode}")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Run(child.returncode, json.loads(output), seconds, usage.ru_maxrss * bytes_per_unit)


class Throng:
    def __init__(self, program: Path | None) -> None:
        if program is None:
            subprocess.run([ROOT / "dev", "build"], check=True)
        self.program = (program or ROOT / "build" / "throng").resolve()

    def run(self, *words: object, accept: Sequence[int] = (0,)) -> Run:
        say(shlex.join(["throng", *map(str, words)]))
        return run_for_json([self.program, *words, "--json"], accept)

    def devices(self, backend: str) -> list[Json]:
        everything = self.run("devices").result["devices"]
        return [device for device in everything if device["backend"] == backend]

    def bench(self, *words: object) -> dict[str, Json]:
        """The rows of one contest, by variant or else by back end. The first device counts."""
        rows = self.run("bench", *words).result["results"]
        return {row.get("variant", row["backend"]): row for row in reversed(rows)}


def figure(number: float) -> str:
    """Three digits, and never an exponent."""
    decimals = max(0, 2 - math.floor(math.log10(abs(number)))) if number else 0
    return f"{number:,.{decimals}f}"


def escaped(text: str) -> str:
    """A name that Markdown shows as it stands."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return re.sub(r"([\\`*_|<>\[\]&])", r"\\\1", printable)


def hardware(row: Json) -> str:
    unit = "compute unit" if row["is_gpu"] else "thread"
    units = f"{row['compute_units']} {unit}{'s' * (row['compute_units'] != 1)}"
    return escaped(f"{row.get('device') or row['name']} ({row['driver']}, {units})")


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cells) + " |" for cells in (heads, *rows)]
    lines.insert(1, "|---" * len(heads) + "|")
    return "\n".join(lines)


def publish(section: str, paragraphs: Sequence[str], into_docs: bool, page: Path = PAGE) -> None:
    """Prints a result. In the docs it replaces what stands between the section's two comments."""
    text = "\n\n".join(paragraphs)
    print(text, end="\n\n", flush=True)
    if into_docs:
        opening, closing = f"<!-- {section} -->", f"<!-- end of {section} -->"
        before, found, rest = page.read_text().partition(opening)
        _, closed, after = rest.partition(closing)
        if not (found and closed):
            raise RunError(f"{page} lacks {opening} or {closing}")
        page.write_text(f"{before}{opening}\n\n{text}\n\n{closing}{after}")


def exit_with(main: Callable[[], bool]) -> NoReturn:
    """Runs a script whose `main` says whether its checks passed."""
    try:
        sys.exit(0 if main() else 1)
    except (RunError, OSError, subprocess.CalledProcessError) as error:
        say(str(error))
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
