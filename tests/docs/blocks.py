"""The fenced blocks of a Markdown page. docs/testing.md says what the words after a fence mean."""
import re
from dataclasses import dataclass
from pathlib import Path

FENCED = re.compile(r"^( *)```([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    place: str
    language: str
    options: dict[str, str]
    text: str
    output: str | None = None

    def is_code(self, language: str) -> bool:
        return self.language == language and not self.options


def read_blocks(page: Path) -> list[Block]:
    """A block marked `output` is not listed; it is the output of the block before it."""
    content = page.read_text(encoding="utf-8")
    blocks: list[Block] = []
    for match in FENCED.finditer(content):
        indent, info, text = match.groups()
        language, *words = info.split() or [""]
        text = re.sub(f"^{indent}", "", text, flags=re.MULTILINE)
        if words == ["output"]:
            blocks[-1].output = text
            continue
        line = content.count("\n", 0, match.start()) + 1
        options = {key: value for key, _, value in (word.partition("=") for word in words)}
        blocks.append(Block(f"{page.name}:{line}", language, options, text))
    return blocks
