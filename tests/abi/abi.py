"""Compares the ABI of libwarrant.so with a baseline, or renews the baseline.

The library is C++ inside, and its debug information would be full of private types. So abidw reads a stand-in: a C
library with the same soname, the same symbols and, from the public headers, the same signatures and constants.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

# abidiff sees only types that a function uses, but many constants are passed as plain integers.
CONSTANTS = "warrant_constants"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def soname_of(library: Path) -> str:
    return str(re.findall(r"SONAME\s+(\S+)", output_of("objdump", "--private-headers", library))[0])


def exports_of(library: Path) -> dict[str, str]:
    """The version of each symbol that the library defines."""
    rows = [line.split() for line in output_of("nm", "--dynamic", "--defined-only", library).splitlines()]
    symbols = [symbol.partition("@@") for _, kind, symbol in rows if kind != "A"]
    return {name: version for name, _, version in symbols}


class Headers:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = sorted(folder.rglob("*.h"))
        self.text = "".join(file.read_text(encoding="utf-8") for file in self.files)
        self.code = re.sub(r"/\*.*?\*/", "", self.text, flags=re.DOTALL)

    def functions(self) -> dict[str, str]:
        """The prototype of each."""
        prototypes = re.findall(r"^WARRANT_API\s[^;]+", self.code, flags=re.MULTILINE)
        return {re.findall(r"(\w+)\(", prototype)[0]: prototype for prototype in prototypes}

    def constants(self) -> list[str]:
        """Enumerators, and macros that are numbers but for those of the version."""
        enumerations = " ".join(re.findall(r"\benum\b[\w\s]*\{([^}]*)\}", self.code))
        macros = re.findall(r"^#define (WARRANT_(?!VERSION)\w+) +\(?-?\d", self.code, flags=re.MULTILINE)
        return sorted({*re.findall(r"\bWARRANT_\w+", enumerations), *macros})

    def growing_structs(self) -> set[str]:
        """Those that state their size, and those whose comment says that Warrant may add fields."""
        sized = re.findall(r"struct (\w+) \{\s*size_t struct_size;", self.code)
        lent = re.findall(r"may add fields at the end\. \*/\s*typedef struct (\w+)", self.text)
        return {*sized, *lent}


def describe(library: Path, headers: Headers, compiler: str, scratch: Path) -> str:
    """The ABI as libabigail's XML, with nothing in it of this machine."""
    exports = exports_of(library)
    lines = [f"#include <{file.relative_to(headers.folder)}>" for file in headers.files]
    lines += [f"{prototype} {{}}" for name, prototype in sorted(headers.functions().items()) if name in exports]
    enumerators = ", ".join(f"value_of_{name} = {name}" for name in headers.constants())
    lines.append(f"enum {CONSTANTS} {{ {enumerators} }} {CONSTANTS};")
    (scratch / "warrant.c").write_text("\n".join(lines) + "\n", encoding="utf-8")

    script = ""
    for version in sorted(set(exports.values()) - {""}):
        names = "; ".join(name for name in exports if exports[name] == version)
        script += f"{version} {{ global: {names}; }};\n"
    (scratch / "versions").write_text(script or "{ global: *; };", encoding="utf-8")

    flags = ["-std=c99", "-g", "-w", "-shared", "-fPIC", "-nostdlib", f"-I{headers.folder.resolve()}"]
    flags += [f"-Wl,-soname,{soname_of(library)}", "-Wl,--version-script=versions"]
    subprocess.run([compiler, *flags, "warrant.c", "-o", "stand-in.so"], check=True, cwd=scratch)
    omitted = ["architecture", "corpus-path", "comp-dir-path", "show-locs", "elf-needed", "parameter-names"]
    return output_of("abidw", *(f"--no-{part}" for part in omitted), "--type-id-style", "hash", scratch / "stand-in.so")


def drop_additions(present: ElementTree.Element, baseline: ElementTree.Element, growing: set[str]) -> None:
    """Takes out new enumerators, and fields past the old end of a struct that may grow.

    libabigail can suppress appended fields too, but then passes over other changes to the same struct.
    """
    old_sizes = {struct.get("name"): struct.get("size-in-bits") for struct in baseline.iter("class-decl")}
    for struct in present.iter("class-decl"):
        old_size = old_sizes.get(struct.get("name"))
        if struct.get("name") not in growing or not old_size or int(struct.get("size-in-bits", 0)) <= int(old_size):
            continue
        struct.set("size-in-bits", old_size)
        for field in struct.findall("data-member"):
            if int(field.attrib["layout-offset-in-bits"]) >= int(old_size):
                struct.remove(field)

    old_names = {enumerator.get("name") for enumerator in baseline.iter("enumerator")}
    for enumeration in present.iter("enum-decl"):
        for enumerator in enumeration.findall("enumerator"):
            if enumerator.get("name") not in old_names:
                enumeration.remove(enumerator)


def changed_constants(present: ElementTree.Element, baseline: ElementTree.Element) -> str:
    """abidiff passes over an enumerator whose value another one has too, so the values are compared here."""
    values = {constant.get("name"): constant.get("value") for constant in present.iter("enumerator")}
    return "".join(
        f"{old.get('name')} was {old.get('value')} and is {values.get(old.get('name'), 'gone')}\n"
        for old in baseline.iter("enumerator")
        if values.get(old.get("name")) != old.get("value")
    )


def breaks(library: Path, headers: Headers, compiler: str, baseline: Path) -> str:
    """What has changed or gone, or nothing."""
    past = ElementTree.parse(baseline).getroot()
    with tempfile.TemporaryDirectory() as folder:
        present = ElementTree.fromstring(describe(library, headers, compiler, Path(folder)))
        drop_additions(present, past, headers.growing_structs())
        file = Path(folder, "present.abi")
        ElementTree.ElementTree(present).write(file)
        command = ["abidiff", "--no-default-suppression", "--no-added-syms", "--harmless", str(baseline), str(file)]
        difference = subprocess.run(command, check=False, stdout=subprocess.PIPE, text=True)
    report = f"abidiff ended with {difference.returncode}\n{difference.stdout}" if difference.returncode else ""
    return report + changed_constants(present, past)


def renew(library: Path, headers: Headers, compiler: str, baseline: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        baseline.write_text(describe(library, headers, compiler, Path(folder)), encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["compare", "renew"])
    parser.add_argument("library", type=Path)
    parser.add_argument("headers", type=lambda folder: Headers(Path(folder)))
    parser.add_argument("compiler")
    parser.add_argument("baseline", type=Path)
    arguments = vars(parser.parse_args())
    if arguments.pop("action") == "renew":
        renew(**arguments)
        return 0
    report = breaks(**arguments)
    if report:
        print(f"{report}\nThe C API may only be added to: see docs/installing.md.", file=sys.stderr)
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
