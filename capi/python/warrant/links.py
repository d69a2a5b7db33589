"""The trace-link graph in memory. Selectors, checks and policies have the form that they have in warrant.json."""

import ctypes
import functools
import threading
from typing import Any, Callable, Iterable, Literal, Mapping, ParamSpec, TypeVar

from ._arguments import (
    FilePath,
    Names,
    constant,
    positive,
    struct,
    to_bytes,
    to_json,
    to_names,
    to_path,
    to_paths,
    to_strings,
)
from ._calls import Handle, adopted, call, create, get, get_bytes, handle_of
from ._structs import Attribute, ItemFields, LinkFields, LinkQueryOptions
from .interchange import JsonObject, import_options
from .reports import Assessment, Report, ask, assess

ItemKind = Literal[
    "need",
    "requirement",
    "heading",
    "informational",
    "element",
    "code",
    "test",
    "justification",
]
LinkType = Literal["derive", "refine", "implement", "verify", "allocate", "other"]
Selector = str | JsonObject
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# One call can read two graphs, a ledger and an engine, any of which another thread could be changing.
_LINKS_LOCK = threading.RLock()


def exclusive(method: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    @functools.wraps(method)
    def locked(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        with _LINKS_LOCK:
            return method(*arguments, **keywords)

    return locked


def _fields(
    kind: type[ctypes.Structure],
    /,
    attributes: Mapping[str, str] | None = None,
    **given: Any,
) -> Any:
    known = {field[0] for field in kind._fields_} - {"struct_size", "attribute_count"}
    if unknown := sorted(given.keys() - known):
        raise TypeError(f"{unknown[0]!r} is no field; they are {', '.join(sorted(known))}")
    listed = [struct(Attribute, name=name, value=value) for name, value in (attributes or {}).items()]
    return struct(kind, attributes=listed or None, **given)


def _query_options(types: Names | None, max_depth: int | None = None) -> LinkQueryOptions:
    bits = sum({1 << constant("link", name) for name in to_names(types)})
    return struct(LinkQueryOptions, types=bits, max_depth=positive("max_depth", max_depth))


class LinkGraph:
    """Items and the links between them, which run from what depends to what it depends on.

    The `**fields` of an item are `title`, `text`, `formal`, `set`, `parent` and `variant`; that of a link is `label`.
    Both have `attributes`, a dict of strings, and a place: `file`, `line` and `column`.
    """

    def __init__(self, handle: Handle | None = None) -> None:
        self._handle = create("link_graph", "link_graph_create") if handle is None else adopted(handle)

    @exclusive
    def copy(self) -> "LinkGraph":
        return LinkGraph(create("link_graph", "link_graph_copy", self._handle))

    __copy__ = copy

    @exclusive
    def add_item(self, id: str, kind: ItemKind, **fields: Any) -> None:
        call(
            "link_graph_add_item",
            self._handle,
            id,
            constant("item", kind),
            _fields(ItemFields, **fields),
        )

    @exclusive
    def update_item(self, id: str, kind: ItemKind, **fields: Any) -> None:
        """Replaces all of its fields. Its links stay."""
        call(
            "link_graph_update_item",
            self._handle,
            id,
            constant("item", kind),
            _fields(ItemFields, **fields),
        )

    @exclusive
    def remove_item(self, id: str) -> None:
        """Links that name it stay, and dangle."""
        call("link_graph_remove_item", self._handle, id)

    @exclusive
    def _edit_link(
        self,
        function: str,
        source: str,
        type: LinkType,
        target: str,
        fields: Mapping[str, Any],
    ) -> None:
        call(
            function,
            self._handle,
            constant("link", type),
            source,
            target,
            _fields(LinkFields, **fields),
        )

    def add_link(self, source: str, type: LinkType, target: str, **fields: Any) -> None:
        self._edit_link("link_graph_add_link", source, type, target, fields)

    def update_link(self, source: str, type: LinkType, target: str, **fields: Any) -> None:
        self._edit_link("link_graph_update_link", source, type, target, fields)

    def remove_link(self, source: str, type: LinkType, target: str, *, label: str | None = None) -> None:
        self._edit_link("link_graph_remove_link", source, type, target, {"label": label})

    @exclusive
    def contents(self) -> Report:
        return ask("link_graph_contents", self._handle)

    @exclusive
    def upstream(self, id: str, *, types: Names | None = None, max_depth: int | None = None) -> Report:
        """What the item depends on."""
        return ask("link_graph_upstream", self._handle, id, _query_options(types, max_depth))

    @exclusive
    def downstream(self, id: str, *, types: Names | None = None, max_depth: int | None = None) -> Report:
        """What depends on the item."""
        return ask("link_graph_downstream", self._handle, id, _query_options(types, max_depth))

    @exclusive
    def impact(self, *changed: str) -> Report:
        return ask("link_graph_impact", self._handle, *to_strings(changed))

    @exclusive
    def matrix(self, rows: Selector, columns: Selector, *, types: Names | None = None) -> Report:
        return ask(
            "link_graph_matrix",
            self._handle,
            to_json(rows),
            to_json(columns),
            _query_options(types),
        )

    @exclusive
    def diff(self, later: "LinkGraph") -> Report:
        return ask("link_graph_diff", self._handle, handle_of(later, "link_graph"))

    @exclusive
    def check(self, checks: Iterable[JsonObject]) -> Assessment:
        """Runs integrity checks, such as [{"rule": "cycles"}]."""
        return assess("link_graph_check", self._handle, to_json(list(checks)))

    @exclusive
    def import_files(self, *paths: FilePath, mapping: JsonObject | None = None) -> Report:
        """Adds the items and links of the files: all or, after any error, none."""
        return ask(
            "link_graph_import_files",
            self._handle,
            *to_strings(to_paths(paths)),
            import_options(mapping),
        )

    @exclusive
    def import_bytes(self, content: str | bytes, name: FilePath, *, mapping: JsonObject | None = None) -> Report:
        encoded = to_bytes(content)
        return ask(
            "link_graph_import_bytes",
            self._handle,
            encoded,
            len(encoded),
            to_path(name),
            import_options(mapping),
        )

    @exclusive
    def export_file(self, path: FilePath) -> Report:
        """Writes a .reqif, .reqifz or .csv file."""
        return ask("link_graph_export_file", self._handle, to_path(path))

    @exclusive
    def export_bytes(self, format: Literal["reqif", "reqifz", "csv"]) -> bytes:
        return get_bytes("link_graph_export_bytes", self._handle, constant("export", format))


class LinkLedger:
    """What each link's target was when the link was first seen or last cleared."""

    def __init__(self, text: str | None = None, *, policy: JsonObject | None = None) -> None:
        self._handle = create("link_ledger", "link_ledger_create", text, to_json(policy))

    @exclusive
    def text(self) -> str:
        """What to store, and give to the constructor next time."""
        return get_bytes("link_ledger_text", self._handle).decode()

    @exclusive
    def record(self, graph: LinkGraph) -> int:
        """Records the links that have no record, and counts them. Until then, edits go unnoticed."""
        return int(get(ctypes.c_size_t, "link_ledger_record", self._handle, handle_of(graph, "link_graph")))

    @exclusive
    def suspects(self, graph: LinkGraph) -> Assessment:
        return assess("link_ledger_suspects", self._handle, handle_of(graph, "link_graph"))

    @exclusive
    def clear(self, graph: LinkGraph, source: str, target: str, *, by: str, reason: str) -> int:
        """Clears the suspect links between two ids, in which `*` is a wildcard, and counts them."""
        return int(
            get(
                ctypes.c_size_t,
                "link_ledger_clear",
                self._handle,
                handle_of(graph, "link_graph"),
                source,
                target,
                by,
                reason,
            )
        )
