"""The manual names all that the product has and nothing that it lacks, and its links resolve.

THRONG names the program.
"""

import json
import os
import re
import subprocess
import tempfile
import unittest
from collections.abc import Iterable, Iterator
from pathlib import Path

from manual import ROOT, read_pages

PAGES = {page.path: page for page in read_pages()}
CODE = "\n".join(span for page in PAGES.values() for span in page.code())
BLOCKS = "\n".join(block.text for page in PAGES.values() for block in page.blocks())
FOLDERS = (".ci", "bench", "cmake", "examples", "include", "kernels", "src", "tests")

STALLING_SCENE = """
stall_time: 0.1
world: {min: [0, 0], max: [9, 9]}
exits: {out: {box: {min: [20, 0], max: [21, 1]}}}
sources: {in: {group: idle, rate: 1, total: 1}}
lines: {gate: {from: [5, 0], to: [5, 9]}}
areas: {hall: {box: {min: [0, 0], max: [9, 9]}}}
groups: [{name: idle, count: 2, solid: true, exits: out}]
"""


def read_sources() -> dict[Path, str]:
    paths = [ROOT / "dev", ROOT / "CMakeLists.txt"]
    paths += [path for folder in FOLDERS for path in (ROOT / folder).rglob("*") if path.is_file()]
    paths = [path for path in paths if Path(__file__).resolve().parent not in path.parents]
    return {path: path.read_text(encoding="utf-8", errors="replace") for path in paths}


SOURCES = read_sources()


def source_under(folder: str) -> str:
    return "\n".join(text for path, text in SOURCES.items() if path.is_relative_to(ROOT / folder))


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def throng(*words: str) -> str:
    """What it prints, where there is no OpenCL driver to load."""
    with tempfile.TemporaryDirectory() as empty:
        return subprocess.run(
            [os.environ["THRONG"], *words],
            env=os.environ | {"OCL_ICD_VENDORS": empty},
            capture_output=True,
            encoding="utf-8",
        ).stdout


def keys_of(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from keys_of(item)


class Coverage(unittest.TestCase):
    def assert_all_in(self, wanted: Iterable[str], found: Iterable[str]) -> None:
        wanted = set(wanted)
        self.assertTrue(wanted, "there was nothing to look for")
        self.assertEqual(sorted(wanted - set(found)), [])

    def test_links_resolve(self) -> None:
        broken = []
        for page in PAGES.values():
            for link in page.links():
                path, _, anchor = link.partition("#")
                target = (page.path.parent / path).resolve() if path else page.path
                anchors = PAGES[target].anchors() if target in PAGES else set()
                if "://" not in link and (not target.exists() or anchor not in {"", *anchors}):
                    broken.append(f"{page.name}: {link}")
        self.assertEqual(broken, [])

    def test_readme_lists_every_page(self) -> None:
        pages = [page.name for page in PAGES.values() if page.name != "README.md"]
        self.assert_all_in(pages, PAGES[ROOT / "README.md"].links())

    def test_every_picture_is_shown(self) -> None:
        pictures = [path for path in ROOT.glob("docs/**/*") if path.suffix in (".png", ".svg")]
        shown = [page.path.parent / link for page in PAGES.values() for link in page.links()]
        self.assert_all_in(map(str, pictures), (str(path.resolve()) for path in shown))

    def test_pages_that_sources_name_exist(self) -> None:
        named = re.findall(r"\bdocs/[\w/-]+\.md", source_under("."))
        self.assert_all_in(named, (page.name for page in PAGES.values()))

    def test_paths_that_pages_name_exist(self) -> None:
        paths = re.findall(rf"^(?:{'|'.join(FOLDERS)}|docs)/[a-z0-9_./-]*$", CODE, re.M)
        self.assert_all_in(paths, (path for path in paths if (ROOT / path).exists()))

    def test_public_functions(self) -> None:
        functions = re.findall(r"THRONG_API[^;(]*\b(throng_\w+)\(", source_under("include"))
        self.assert_all_in(functions, words_of(CODE))

    def test_no_name_is_stale(self) -> None:
        names = re.findall(r"\b(?:throng|THRONG)_\w*[a-zA-Z]\b", CODE)
        self.assert_all_in(names, words_of(source_under(".").replace("-DTHRONG", "THRONG")))

    def test_options(self) -> None:
        commands = re.findall(r"^  (?!throng)(\w+)", throng("--help"), re.M)
        helps = {command: throng(command, "--help") for command in commands}
        option = r"--[a-z][a-z-]*"
        self.assert_all_in(re.findall(option, "".join(helps.values())), re.findall(option, CODE))
        for command, rest in re.findall(r"^throng (\w+) (.*--.*)", CODE, re.M):
            if command in helps:
                self.assert_all_in(re.findall(option, rest), re.findall(option, helps[command]))

    def test_dev_commands(self) -> None:
        commands = re.findall(r"^  ([a-z-]+) ", SOURCES[ROOT / "dev"], re.M)
        named = re.findall(r"^\./dev ([a-z-]+)", f"{CODE}\n{BLOCKS}", re.M)
        self.assert_all_in(commands, named)
        self.assert_all_in(named, commands)

    def test_scene_keys(self) -> None:
        lists = re.findall(r"\bcheck_keys\([^;]*?NAMES\(([^)]*)\)", source_under("src/scene"))
        pages = [PAGES[ROOT / "docs" / name] for name in ("scene-reference.md", "behaviours.md")]
        described = " ".join(span for page in pages for span in page.code())
        self.assert_all_in(re.findall(r'"(\w+)"', " ".join(lists)), words_of(described))

    def test_built_in_scenes(self) -> None:
        scenes = [scene["name"] for scene in json.loads(throng("scenes", "--json"))["scenes"]]
        self.assert_all_in(scenes, words_of(CODE))

    def test_json_keys(self) -> None:
        with tempfile.NamedTemporaryFile("w", suffix=".yaml") as scene:
            scene.write(STALLING_SCENE)
            scene.flush()
            commands = [
                ["run", scene.name],
                ["validate", "arrive", "--steps=1"],
                ["bench", "--agents=200", "--steps=1", "--also=threads=1"],
                ["devices"],
                ["scenes", "arrive"],
            ]
            printed = [json.loads(throng(*command, "--json")) for command in commands]
        self.assert_all_in(keys_of(printed), words_of(CODE))

        # Some keys appear only with a display, a driver or a failure, so the source vouches.
        described = [key for page in PAGES.values() for key in page.first_column("Key of `--json`")]
        written = re.findall(r'"(\w+)"', source_under("src/cli"))
        self.assert_all_in(words_of(" ".join(described)), written)


if __name__ == "__main__":
    unittest.main()
