"""extract_cpp.py FOLDER PAGE...: makes a function of each page's C++ blocks, and a main() that calls one by name."""
import sys
from pathlib import Path

from blocks import read_blocks


def function_of(page: Path) -> str:
    return "page_" + page.stem.replace("-", "_")


def source_of(page: Path) -> str:
    lines: list[str] = []
    for block in read_blocks(page):
        if block.is_code("cpp"):
            lines += block.text.splitlines() + [r'std::fputs("\f", stdout);']
    includes = [line for line in lines if line.startswith("#include")]
    body = [line for line in lines if line not in includes]
    return "\n".join(["#include <cstdio>", *includes, f"int {function_of(page)}() {{", *body, "return 0;", "}\n"])


def main_of(pages: list[Path]) -> str:
    declarations = [f"int {function_of(page)}();" for page in pages]
    calls = [f'if (std::strcmp(words[1], "{page.stem}") == 0) return {function_of(page)}();' for page in pages]
    return "\n".join(["#include <cstring>", *declarations, "int main(int, char** words) {", *calls, "return 2;", "}\n"])


def update(file: Path, text: str) -> None:
    """An edit of prose leaves the file alone, and so compiles nothing."""
    if not file.exists() or file.read_text(encoding="utf-8") != text:
        file.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    folder, *all_pages = map(Path, sys.argv[1:])
    for each in all_pages:
        update(folder / f"{each.stem}.cpp", source_of(each))
    update(folder / "main.cpp", main_of(all_pages))
