"""docs/limits.md states every limit in scene_limits.h, with the figure that the code uses.

Each figure in the page is followed by a comment with its name in the header.
"""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MEBIBYTE = 1 << 20


def value_in_c(text: str) -> float:
    if shift := re.fullmatch(r"\(1 << (\d+)\)", text):
        return 1 << int(shift[1])
    if size := re.fullmatch(r"\((\d+) \* MEBIBYTE\)|MEBIBYTE", text):
        return int(size[1] or 1) * MEBIBYTE
    return float(text)


def value_in_words(number: str, unit: str) -> float:
    return float(number.replace(",", "")) * (MEBIBYTE if unit else 1)


class StatedLimits(unittest.TestCase):
    def test_the_page_and_the_header_agree(self) -> None:
        header = (ROOT / "src/scene/scene_limits.h").read_text()
        page = (ROOT / "docs/limits.md").read_text()
        defined = re.findall(r"^#define (M(?:AX|IN)_\w+) +(.*?) *(?:/\*.*|\\)?$", header, re.M)
        stated = re.findall(r"(\d[\d,e-]*)( MiB)?<!-- (M(?:AX|IN)_\w+) -->", page)
        self.assertGreater(len(defined), 20)
        self.assertEqual(
            {(name, value_in_c(text)) for name, text in defined},
            {(name, value_in_words(number, unit)) for number, unit, name in stated},
        )


if __name__ == "__main__":
    unittest.main()
