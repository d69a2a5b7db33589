"""Reads the declarations of the C headers, and says how ctypes must spell them."""

import re
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "capi/include"
TEXT = re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in sorted(INCLUDE.glob("warrant/c/*.h"))), flags=re.S)

SCALARS = {"void": "None", "double": "c_double", "size_t": "c_size_t", "ptrdiff_t": "c_ssize_t"}
SCALARS |= {f"{name}_t": f"c_{name}" for name in ("int32", "uint32", "int64", "uint64")}
SCALARS |= dict.fromkeys(re.findall(r"typedef int32_t (\w+);", TEXT), "c_int32")
SCALARS |= dict.fromkeys(re.findall(r"typedef \w+ \(\*(\w+)\)", TEXT), "c_void_p")


def class_name(struct):
    return struct.removeprefix("warrant_").title().replace("_", "")


def split(declaration):
    """The type and the name of a parameter or a field."""
    if callback := re.search(r"\(\*(\w+)\)", declaration):
        return "void*", callback[1]
    return re.fullmatch(r"\s*(.*?)\s*(\w+)\s*", declaration, re.S).groups()


STRUCTS = {
    name: [split(field) for field in body.split(";")[:-1]]
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", TEXT, re.S)
}
FUNCTIONS = {
    name: [result] + [split(each)[0] for each in parameters.split(",") if each != "void"]
    for result, name, parameters in re.findall(r"^WARRANT_API ([^(]*?)\s*\bwarrant_(\w+)\(([^)]*)\);", TEXT, re.M)
}
CONSTANTS = {name: int(value) for name, value in re.findall(r"WARRANT_(\w+) = (\d+)", TEXT)}
VERSION = ".".join(re.findall(r"#define WARRANT_VERSION_\w+ (\d+)", TEXT))


def spelling(c_type, is_result=False):
    bare = re.sub(r"\bconst\b|\s", "", c_type)
    if bare == "char*" or (c_type == "const void*" and not is_result):
        return "c_char_p"
    if bare == "uint64_t*":
        return "POINTER(c_uint64)"
    if bare == "char**":
        return "POINTER(c_char_p)"
    if bare[:-1] in STRUCTS:
        return f"POINTER({class_name(bare[:-1])})"
    return "c_void_p" if bare.endswith("*") else SCALARS[bare]


def field_spelling(struct, c_type):
    # Samples are given by their address, and other memory as bytes.
    return spelling(c_type, is_result=struct == "warrant_column")
