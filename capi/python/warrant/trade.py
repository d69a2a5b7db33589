"""A trade study that stands alone, in memory."""

from ._arguments import struct, to_bytes, to_json
from ._calls import Progress, create_slowly
from ._structs import TradeOptions
from .interchange import JsonObject
from .reports import Report, read_report


def evaluate_trade(
    definition: JsonObject,
    components: str | bytes = b"",
    *,
    progress: Progress | None = None,
) -> Report:
    """The totals, the gate and the scores of each variant. `components` is the content of a CSV or xlsx file."""
    content = to_bytes(components)
    arguments = (to_json(definition), content, len(content), struct(TradeOptions))
    return read_report(Report, create_slowly("report", "trade_evaluate", *arguments, progress=progress))
