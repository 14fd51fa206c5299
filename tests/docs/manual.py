"""Reads the README and the pages under docs/."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Block:
    """A code block. Its marks are the words after the language, as in ```yaml file=a.yaml."""

    where: str
    language: str
    marks: dict[str, str]
    text: str


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path.relative_to(ROOT))
        self.text = path.read_text(encoding="utf-8")
        self.tokens = MarkdownIt().enable("table").parse(self.text)

    def blocks(self) -> Iterator[Block]:
        for token in self.tokens:
            if token.type in ("fence", "code_block") and token.map:
                language, *words = shlex.split(token.info) or [""]
                marks = {key: value for key, _, value in (word.partition("=") for word in words)}
                yield Block(f"{self.name}:{token.map[0] + 1}", language, marks, token.content)

    def inlines(self) -> Iterator[Token]:
        for token in self.tokens:
            yield token
            yield from token.children or []

    def code(self) -> list[str]:
        """Whatever stands in backticks."""
        return [token.content for token in self.inlines() if token.type == "code_inline"]

    def links(self) -> Iterator[str]:
        for token in self.inlines():
            if token.type in ("link_open", "image"):
                yield str(token.attrs.get("href") or token.attrs["src"])
            elif token.type in ("html_block", "html_inline"):
                yield from re.findall(r'(?:src|href)="([^"]*)"', token.content)

    def anchors(self) -> set[str]:
        """The names that GitHub gives to the headings."""
        found: set[str] = set()
        for opening, heading in zip(self.tokens, self.tokens[1:], strict=False):
            if opening.type == "heading_open":
                words = "".join(part.content for part in heading.children or [])
                anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
                spellings = [anchor, *(f"{anchor}-{k + 1}" for k in range(len(found)))]
                found.add(next(name for name in spellings if name not in found))
        return found

    def first_column(self, title: str) -> Iterator[str]:
        """What stands in backticks in the first column of each table with this title."""
        for table in re.findall(rf"^\| {re.escape(title)} \|.*\n((?:\|.*\n)+)", self.text, re.M):
            for row in table.splitlines():
                yield from re.findall(r"`([^`]+)`", row.split("|")[1])


def read_pages() -> list[Page]:
    return [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]]
