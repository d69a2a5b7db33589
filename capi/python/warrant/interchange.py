"""Other tools' files. A mapping has the keys that it has in warrant.json."""

from typing import Any, Mapping

from ._arguments import (
    FilePath,
    struct,
    to_bytes,
    to_json,
    to_path,
    to_paths,
    to_strings,
)
from ._structs import ImportOptions
from .reports import Report, ask

JsonObject = Mapping[str, Any]


def import_options(mapping: JsonObject | None) -> ImportOptions:
    return struct(ImportOptions, mapping=to_json(mapping))


def import_files(*paths: FilePath, mapping: JsonObject | None = None) -> Report:
    """The items, links and test results in files or folders."""
    return ask("import_files", *to_strings(to_paths(paths)), import_options(mapping))


def import_bytes(content: str | bytes, name: FilePath, *, mapping: JsonObject | None = None) -> Report:
    """The same for the content of a file called `name`."""
    encoded = to_bytes(content)
    return ask("import_bytes", encoded, len(encoded), to_path(name), import_options(mapping))


def convert_files(*paths: FilePath, to: FilePath, mapping: JsonObject | None = None) -> Report:
    """Writes the items and links of the files to a .reqif, .reqifz or .csv file."""
    return ask(
        "convert_files",
        *to_strings(to_paths(paths)),
        to_path(to),
        import_options(mapping),
    )
