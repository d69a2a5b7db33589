"""The status of requirements, from a link graph and evidence in memory."""

import ctypes
from typing import Literal, Mapping

from ._arguments import (
    Names,
    constant,
    struct,
    to_bytes,
    to_c,
    to_json,
    to_names,
    to_strings,
    word,
)
from ._calls import Handle, call, create, get, get_bytes, handle_of
from ._structs import EvidenceFields, EvidenceInput
from .interchange import JsonObject
from .links import LinkGraph, LinkLedger, Selector, exclusive
from .reports import Assessment, Report, ask, assess
from .words import Status


class StatusEngine:
    """It follows later changes to its graph. With no variants, it takes those that the graph's items name."""

    @exclusive
    def __init__(self, graph: LinkGraph, variants: Names | None = None) -> None:
        self._handle = create(
            "status_engine",
            "status_engine_create",
            handle_of(graph, "link_graph"),
            *to_strings(to_names(variants)),
        )

    @classmethod
    def _adopt(cls, handle: Handle) -> "StatusEngine":
        engine = cls.__new__(cls)
        engine._handle = handle
        return engine

    @exclusive
    def record(
        self,
        requirement: str,
        source: str,
        outcome: str,
        *,
        variant: str | None = None,
        kind: Literal["test", "simulation", "review", "analysis", "gate"] = "test",
        approver: str | None = None,
        detail: str | None = None,
        inputs: Mapping[str, str | bytes] | None = None,
    ) -> None:
        """Ties an outcome or a verdict to the requirement's present wording, and to the contents of `inputs`."""
        contents = {name: to_bytes(content) for name, content in (inputs or {}).items()}
        fields = struct(
            EvidenceFields,
            variant=variant,
            kind=constant("evidence", kind),
            approver=approver,
            detail=detail,
            inputs=[EvidenceInput(to_c(str(name)), content, len(content)) for name, content in contents.items()],
        )
        call(
            "status_engine_record",
            self._handle,
            requirement,
            source,
            constant("outcome", outcome),
            fields,
        )

    @exclusive
    def forget(self, requirement: str, source: str) -> None:
        call("status_engine_forget", self._handle, requirement, source)

    @exclusive
    def evidence(self) -> str:
        """JSON text to store."""
        return ask("status_engine_evidence", self._handle).json

    @exclusive
    def load(self, evidence: str) -> None:
        """Records stored evidence, still tied to the wording that it had then."""
        call("status_engine_load", self._handle, evidence)

    @exclusive
    def set_input(self, name: str, content: str | bytes) -> None:
        """States what an input is now. Evidence is stale if one of its inputs has other content, or is not set."""
        encoded = to_bytes(content)
        call("status_engine_set_input", self._handle, name, encoded, len(encoded))

    @exclusive
    def remove_input(self, name: str) -> None:
        call("status_engine_remove_input", self._handle, name)

    @exclusive
    def set_ledger(self, ledger: LinkLedger) -> None:
        """Copies the ledger, so call it again after recording or clearing links."""
        call("status_engine_set_ledger", self._handle, handle_of(ledger, "link_ledger"))

    @exclusive
    def status(
        self,
        requirement: str,
        variant: str | None = None,
        *,
        aspect: Literal["verification", "implementation"] = "verification",
    ) -> Status:
        number = get(
            ctypes.c_int32,
            "status_engine_status",
            self._handle,
            requirement,
            variant,
            constant("aspect", aspect),
        )
        status = Status(word("requirement", number))
        return Status.IMPLEMENTED if aspect == "implementation" and status is Status.PASSED else status

    @exclusive
    def report(self, *, policy: JsonObject | None = None, selection: Selector | None = None) -> Assessment:
        return assess("status_engine_report", self._handle, to_json(policy), to_json(selection))

    @exclusive
    def explain(self, requirement: str, variant: str | None = None) -> Report:
        """The path to the cause of its status, in one variant or in each."""
        return ask("status_engine_explain", self._handle, requirement, variant)

    @exclusive
    def format_report(
        self, format: Literal["html", "markdown", "csv"], *, policy: JsonObject | None = None, title: str | None = None
    ) -> str:
        """The statuses and the evidence, for people."""
        return get_bytes(
            "status_engine_format_report", self._handle, constant("report", format), to_json(policy), title
        ).decode()
