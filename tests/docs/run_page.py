"""run_page.py PAGE BUILD_FOLDER: runs the code of a page of the manual, top to bottom, in an empty folder."""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from blocks import read_blocks
from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
DATA_LANGUAGES = {"text", "csv", "gitattributes"}


def require(condition, place, problem):
    if not condition:
        sys.exit(f"{place}: {problem}")


def require_output(actual, expected, place):
    """A line of three dots stands for any lines."""
    lines = [line.rstrip() for line in expected.splitlines()]
    pattern = "".join(r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) + r" *\n" for line in lines)
    actual = actual.rstrip("\n") + "\n" if actual.strip() else ""
    require(re.fullmatch(pattern, actual), place, f"the page shows\n{expected}but the output is\n{actual}")


class Session:
    """The shell of a reader who follows the page."""

    def __init__(self, folder, build):
        self.folder = folder
        self.build = build
        self.environment = {
            **os.environ,
            "PATH": f"{build / 'bin'}:{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT / "capi/python"),
            "PYTHONDONTWRITEBYTECODE": "1",
        }

    def run(self, words, stdin=""):
        pipes = {"input": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(words, cwd=self.folder, env=self.environment, encoding="utf-8", **pipes)

    def succeed(self, place, words, stdin=""):
        done = self.run(words, stdin)
        require(done.returncode == 0, place, f"{words[0]} exits with {done.returncode}\n{done.stdout}")
        return done.stdout

    def type_in(self, command):
        if command.startswith("cd "):
            self.folder /= command.split()[1]
            command = "true"
        return self.run(["bash", "-o", "pipefail", "-c", command])

    def sh(self, block):
        output = ""
        for command in block.text.replace("\\\n", "").splitlines():
            stated = re.search(r"#.*exits with (\d)", command)
            done = self.type_in(command)
            problem = f"`{command}` exits with {done.returncode}\n{done.stdout}"
            require(done.returncode == (int(stated[1]) if stated else 0), block.place, problem)
            output += done.stdout
        return output

    def console(self, block):
        for exchange in re.split(r"^\$ ", block.text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, _, shown = exchange.partition("\n")
            require_output(self.type_in(command).stdout, shown, block.place)

    def c(self, block):
        library = self.build / "lib"
        compiler = ["cc", "-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{ROOT / 'capi/include'}", "-I."]
        linking = [f"-L{library}", f"-Wl,-rpath,{library}", "-lwarrant", "-lm", "-o", "block"]
        self.succeed(block.place, [*compiler, "-xc", "-", *linking], block.text)
        return self.succeed(block.place, ["./block"])

    def model(self, block):
        (self.folder / "block.model").write_text(block.text, encoding="utf-8")
        self.succeed(block.place, ["warrant", "simulate", "block.model", "--signals"])


def check_json(block):
    part = block.options.get("as")
    is_some_keys = block.text.lstrip().startswith('"')
    value = json.loads("{" + block.text + "}" if is_some_keys else block.text)
    schema = json.loads((ROOT / "share/warrant.schema.json").read_text(encoding="utf-8"))
    if part == "any":
        return
    if part:
        schema = {"$defs": schema["$defs"], "$ref": f"#/$defs/{part}"}
    elif is_some_keys:
        value.setdefault("version", 1)
    for each in value if isinstance(value, list) else [value]:
        named = {"name": "a name", **each} if part in ("case", "campaign") else each
        for error in Draft202012Validator(schema).iter_errors(named):
            require(False, block.place, error.message)


def check_excerpt(block, session):
    name = block.options["from"]
    file = session.folder / name if (session.folder / name).exists() else ROOT / name
    whole = "\n".join(line.strip() for line in file.read_text(encoding="utf-8").splitlines())
    for piece in re.split(r"^\s*\.\.\.$", block.text, flags=re.MULTILINE):
        excerpt = "\n".join(line.strip() for line in piece.strip().splitlines())
        require(excerpt in whole, block.place, f"this is not in {name}:\n{excerpt}")


def run_block(block, session):
    """Gives the block's output, if it has any."""
    if "file" in block.options:
        file = session.folder / block.options["file"]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(block.text, encoding="utf-8")
    elif "from" in block.options:
        check_excerpt(block, session)
    elif block.language == "json":
        check_json(block)
    elif block.language == "sh" and "manual" in block.options:
        session.succeed(block.place, ["bash", "-n"], block.text)
    elif block.language in ("sh", "console", "c", "model") and not block.options:
        return getattr(session, block.language)(block)
    else:
        require(block.language in DATA_LANGUAGES and not block.options, block.place, "nothing checks this block")
    return None


def run_page(page, session):
    blocks = read_blocks(page)
    cpp = [block for block in blocks if block.is_code("cpp")]
    python = [block for block in blocks if block.is_code("python")]
    outputs = [(block, run_block(block, session)) for block in blocks if block not in cpp + python]

    # These two kinds are one program each, which prints a form feed after each block.
    if cpp:
        printed = session.succeed(cpp[0].place, [str(session.build / "bin/docs_cpp"), page.stem])
        outputs += zip(cpp, printed.split("\f"))
    if python:
        script = "".join(block.text + 'print(end="\\f")\n' for block in python)
        outputs += zip(python, session.succeed(python[0].place, [sys.executable, "-u", "-"], script).split("\f"))
    for block, output in outputs:
        if block.output is not None:
            require_output(output or "", block.output, block.place)


def main():
    page, build = (Path(word).resolve() for word in sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "examples", Path(scratch, "examples"), ignore=shutil.ignore_patterns("artifacts"))
        if (assumed := ROOT / "tests/docs/files" / page.stem).exists():
            shutil.copytree(assumed, scratch, dirs_exist_ok=True)
        run_page(page, Session(Path(scratch), build))


if __name__ == "__main__":
    main()
