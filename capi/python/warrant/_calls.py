"""Calls C functions: errors become exceptions, handles get owners, and long calls can be interrupted."""

import ctypes
import json
import threading
from typing import Any, Callable

from ._arguments import to_c, word
from ._library import library
from .errors import ArgumentError, Error, InputError, OutOfMemoryError, read_diagnostics

Progress = Callable[[int, int], object]

_POLL_SECONDS = 0.05
_EXCEPTIONS = {
    "input": InputError,
    "argument": ArgumentError,
    "memory": OutOfMemoryError,
}


class Handle:
    """Owns a handle of the C API, and stands for it as an argument."""

    def __init__(self, kind: str) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self.kind = kind
        self._free = getattr(library, f"warrant_{kind}_free")

    def __del__(self) -> None:
        self._free(self._as_parameter_)

    def __reduce__(self) -> str:
        raise TypeError("an object of Warrant's library cannot be copied or pickled")


def adopted(handle: object) -> Handle:
    """For the argument of a constructor, to which a user may well give a path or a text."""
    if not isinstance(handle, Handle):
        raise TypeError("only Warrant calls this constructor with an argument; see methods such as load and parse")
    return handle


def handle_of(owner: object, kind: str) -> Handle:
    """For an object that a user passes: C would take any pointer for one of the right kind."""
    handle = getattr(owner, "_handle", None)
    if not isinstance(handle, Handle) or handle.kind != kind:
        raise TypeError(f"expected a {kind.replace('_', ' ')}, not {type(owner).__name__}")
    return handle


def raise_error(status: int, error: ctypes.c_void_p) -> None:
    try:
        message = library.warrant_error_message(error).decode(errors="replace").rstrip()
        diagnostics = read_diagnostics(json.loads(library.warrant_error_json(error)))
    finally:
        library.warrant_error_free(error)
    raise _EXCEPTIONS.get(word("e", status), Error)(message, diagnostics)


def call(name: str, *arguments: Any) -> None:
    """Calls warrant_<name> with the arguments that come before `error`."""
    error = ctypes.c_void_p()
    try:
        status = getattr(library, f"warrant_{name}")(*map(to_c, arguments), ctypes.byref(error))
    except ctypes.ArgumentError as cause:
        raise TypeError(f"warrant_{name}: {cause}") from None
    if status:
        raise_error(status, error)


def get(kind: Any, name: str, *arguments: Any) -> Any:
    """What a function leaves in `out`, which is of the C type `kind`."""
    out = kind()
    call(name, *arguments, ctypes.byref(out))
    return out.value


def create(kind: str, name: str, *arguments: Any) -> Handle:
    handle = Handle(kind)
    call(name, *arguments, ctypes.byref(handle._as_parameter_))
    return handle


def get_bytes(name: str, *arguments: Any) -> bytes:
    buffer = create("buffer", name, *arguments)
    return ctypes.string_at(library.warrant_buffer_bytes(buffer), library.warrant_buffer_length(buffer))


def create_slowly(kind: str, name: str, *arguments: Any, progress: Progress | None) -> Handle:
    """As create(), for a function whose last argument is options with a progress callback.

    Python handles signals only on its main thread, between its own instructions, and an exception cannot pass through
    C. So the call runs on another thread, while this one watches a meter and cancels when anything is raised.
    """
    meter = create("meter", "meter_create")
    arguments[-1].progress = ctypes.cast(library.warrant_meter_progress, ctypes.c_void_p)
    arguments[-1].progress_context = meter._as_parameter_
    results: list[Handle | Exception] = []
    has_ended = threading.Event()

    def work(_kept_alive: Handle) -> None:
        try:
            results.append(create(kind, name, *arguments))
        except Exception as error:
            results.append(error)
        finally:
            has_ended.set()

    worker = threading.Thread(target=work, args=(meter,), name="warrant")
    try:
        worker.start()
        shown, is_over = 0, False
        while not is_over:
            is_over = has_ended.wait(_POLL_SECONDS)
            done = library.warrant_meter_done(meter)
            if progress is not None and done != shown:
                progress(done, library.warrant_meter_total(meter))
            shown = done
    except BaseException:
        library.warrant_meter_cancel(meter)
        if worker.is_alive():
            has_ended.wait()
        raise
    result = results.pop()
    if isinstance(result, Exception):
        raise result
    return result
