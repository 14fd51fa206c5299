"""Stands in for `throng` in the manual's examples, and cuts long runs short.

THRONG names the real program. AS_WRITTEN leaves the run whole. With QUICK, a command that draws
or needs OpenCL only has its options checked.
"""

import os
import re
import sys

MOST_AGENTS = 1000
MOST_STEPS = 5
BUILT_IN_SCENES = os.path.join(os.path.dirname(__file__), "..", "..", "scenes")


def option(words: list[str], name: str) -> str | None:
    values = re.findall(rf"--{name}[ =](\S+)", " ".join(words))
    return values[-1] if values else None


def scene_text(name: str) -> str:
    for path in (name, os.path.join(BUILT_IN_SCENES, f"{name}.yaml")):
        if os.path.isfile(path):
            with open(path, encoding="utf-8") as file:
                return file.read()
    return ""


def is_slow(words: list[str], scene: str) -> bool:
    asks_for_opencl = option(words, "backend") == "opencl" or option(words, "device") is not None
    return words[0] == "view" or asks_for_opencl or "kernel:" in scene


def cuts(words: list[str], scene: str) -> list[str]:
    """Options to add. Of a repeated option the last counts."""
    added = []
    agents = option(words, "agents") or sum(map(int, re.findall(r"count: (\d+)", scene)))
    if int(agents) > MOST_AGENTS or words[0] == "bench":
        added += ["--agents", str(MOST_AGENTS)]
    steps = option(words, "steps")
    if steps is None or int(steps) > MOST_STEPS:
        added += ["--steps", str(MOST_STEPS)]
    return added


def main() -> None:
    words = sys.argv[1:]
    if len(words) > 0 and words[0] in ("run", "view", "bench", "validate"):
        scene = scene_text(words[1]) if len(words) > 1 else ""
        if os.environ.get("QUICK") and is_slow(words, scene):
            words.append("--help")
        elif not os.environ.get("AS_WRITTEN"):
            words += cuts(words, scene)
    os.execv(os.environ["THRONG"], ["throng", *words])


if __name__ == "__main__":
    main()
