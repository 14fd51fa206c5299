"""Runs the code blocks of the manual, by the rules in docs/testing.md."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from manual import ROOT, Block, Page, read_pages

MARKS = {"skip", "from", "file", "part", "status", "env", "output"}
SLOW_LANGUAGES = {"opencl", "python", "cmake"}
SHORT_THRONG = Path(__file__).resolve().with_name("short_throng.py")

# What goes round each kind of fragment.
WORLD = "world: {min: [0, 0], max: [40, 20]}\n"
PEOPLE = "groups:\n- name: people\n  count: 10\n"
C_BODY = """\
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng.h>

static const char SCENE[] = "{world: {min: [0, 0], max: [9, 9]},"
    " exits: {out: {box: {min: [0, 0], max: [9, 9]}}},"
    " groups: [{name: units, count: 2, exits: out, behaviours: [move: {velocity: preferred}]}]}";
throng_draft *draft;
throng_scene *scene;
throng_world *world;
throng_error error;
size_t count = 2;
double wanted[6];

int main(void) {
    throng_scene_parse(SCENE, strlen(SCENE), "scene", NULL, &scene, &error);
    throng_world_create(scene, NULL, &world, &error);
    {
%s
    }
    puts(error.message);
    return error.status;
}
"""
CMAKE_PROJECT = """\
cmake_minimum_required(VERSION 3.20)
project(Game C)
add_executable(game examples/first_flock.c)
"""


class ExampleError(Exception):
    pass


def whole_scene(text: str, part: str | None) -> str:
    match part:
        case None:
            return text
        case "scene" | "groups":
            return WORLD + PEOPLE + text
        case "group":
            return WORLD + PEOPLE + textwrap.indent(text, "  ")
    raise ExampleError(f"a scene has no part called {part}")


def find_lines(shown: str, printed: str) -> None:
    remaining = iter(printed.splitlines())
    for line in filter(None, shown.splitlines()):
        pattern = ".*".join(map(re.escape, line.split("…")))
        if not any(re.fullmatch(pattern, candidate) for candidate in remaining):
            raise ExampleError(f"expected the line\n{line}\nin its place in\n{printed}")


class Checkout:
    """A scratch folder that looks like a built checkout, for the examples of one page."""

    def __init__(self, folder: Path, program: Path, quick: bool) -> None:
        self.folder = folder
        self.quick = quick
        self.printed = ""
        build = folder / "build"
        build.mkdir()
        (folder / "docs/images").mkdir(parents=True)
        for name in ("include", "examples"):
            shutil.copytree(ROOT / name, folder / name)
        for library in program.parent.glob("libthrong.so*"):
            (build / library.name).symlink_to(library)
        launch = shlex.join([sys.executable, "-IS", str(SHORT_THRONG)])
        (build / "throng").write_text(f'#!/bin/sh\nexec {launch} "$@"\n')
        (build / "throng").chmod(0o755)

        self.environment = os.environ | {
            "PATH": f"{build}:{os.environ['PATH']}",
            "THRONG": str(program),
            "THRONG_OPENCL_GENERAL": "1",
            "OMP_WAIT_POLICY": "passive",
            "PARALLEL_HOME": str(folder),
        }
        for display in ("DISPLAY", "WAYLAND_DISPLAY"):
            self.environment.pop(display, None)
        if quick:
            (folder / "no-drivers").mkdir()
            self.environment |= {"QUICK": "1", "OCL_ICD_VENDORS": str(folder / "no-drivers")}

    def shell(self, script: str, variables: dict[str, str] | None = None, status: int = 0) -> None:
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script],
            cwd=self.folder,
            env=self.environment | (variables or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )
        self.printed = done.stdout
        if done.returncode != status:
            raise ExampleError(f"exit status {done.returncode}, not {status}\n{done.stdout}")

    def save(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")

    def run_sh(self, block: Block, as_written: bool) -> None:
        variables = dict(word.split("=", 1) for word in block.marks.get("env", "").split())
        variables["AS_WRITTEN"] = "1" if as_written else ""
        # Otherwise a failure on the left of && would pass.
        script = f"{block.text}\ntest $? = 0"
        self.shell(script, variables, int(block.marks.get("status", 0)))

    def run_yaml(self, text: str, part: str | None = None) -> None:
        self.save("example.yaml", whole_scene(text, part))
        self.shell("throng run example.yaml")

    def run_kernel(self, text: str) -> None:
        self.save("example.cl", text)
        self.run_yaml("behaviours: [kernel: {file: example.cl}]\n", "group")

    def run_c(self, block: Block) -> None:
        text = C_BODY % block.text if block.marks.get("part") == "body" else block.text
        self.save("example.c", text)
        compiler = "cc -std=c11 -Wall -Wpedantic -Werror -Iinclude example.c"
        if "int main(" in text:
            self.shell(f"{compiler} -Lbuild -lthrong -lm -Wl,-rpath,build -o example; ./example")
        else:
            self.shell(f"{compiler} -fsyntax-only")

    def run_python(self, text: str) -> None:
        self.save("example.py", text)
        self.shell(shlex.join([sys.executable, "example.py"]))

    def run_cmake(self, text: str) -> None:
        self.save("CMakeLists.txt", CMAKE_PROJECT + text)
        self.shell(f"ln -sfn {shlex.quote(str(ROOT))} throng; cmake -B game-build")

    def run_code(self, block: Block, as_written: bool) -> None:
        match block.language:
            case "sh":
                self.run_sh(block, as_written)
            case "yaml":
                self.run_yaml(block.text, block.marks.get("part"))
            case "c":
                self.run_c(block)
            case "opencl":
                self.run_kernel(block.text)
            case "python":
                self.run_python(block.text)
            case "cmake":
                self.run_cmake(block.text)
            case _ if "file" not in block.marks:
                raise ExampleError('nothing runs this block; mark it, or say skip="REASON"')

    def check(self, block: Block, as_written: bool) -> None:
        marks = block.marks
        if unknown := marks.keys() - MARKS:
            raise ExampleError(f"unknown marks: {', '.join(sorted(unknown))}")
        if "file" in marks:
            self.save(marks["file"], block.text)
        if marks.get("skip"):
            if block.language == "sh":
                self.shell(f"set -n\n{block.text}")
        elif "from" in marks:
            if block.text not in (ROOT / marks["from"]).read_text(encoding="utf-8"):
                raise ExampleError(f"this is not the text of {marks['from']}")
        elif "output" in marks:
            find_lines(block.text, self.printed)
        elif not (self.quick and block.language in SLOW_LANGUAGES):
            self.run_code(block, as_written)


def faults_of(page: Page, program: Path, quick: bool) -> list[str]:
    blocks = list(page.blocks())
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        checkout = Checkout(Path(folder), program, quick)
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            try:
                checkout.check(block, following is not None and "output" in following.marks)
            except (ExampleError, subprocess.TimeoutExpired) as fault:
                faults.append(f"{block.where}: {fault}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="throng, with libthrong.so beside it")
    parser.add_argument("pages", nargs="*", help="such as docs/crowds.md; all by default")
    parser.add_argument("--quick", action="store_true", help="leave out drawing and OpenCL")
    given = parser.parse_intermixed_args()
    pages = [page for page in read_pages() if not given.pages or page.name in given.pages]
    if len(pages) < len(set(given.pages)):
        parser.error("there is no such page")

    program = given.program.resolve()
    with ThreadPoolExecutor(1 if given.quick else os.cpu_count()) as pool:
        by_page = list(pool.map(lambda page: faults_of(page, program, given.quick), pages))
    faults = [fault for found in by_page for fault in found]
    for fault in faults:
        print(fault, end="\n\n")
    blocks = [block for page in pages for block in page.blocks()]
    skipped = sum("skip" in block.marks for block in blocks)
    print(f"{len(blocks)} blocks, of which {skipped} are marked skip and {len(faults)} failed")
    return 1 if faults or not blocks else 0


if __name__ == "__main__":
    sys.exit(main())
