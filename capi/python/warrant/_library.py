"""Finds and loads the shared library."""

import ctypes
import os
import shutil
import sysconfig
from pathlib import Path

from ._functions import FUNCTIONS

VERSION = "0.1.0"
SONAME = "libwarrant.so.0"


def _find() -> str:
    if named := os.environ.get("WARRANT_LIBRARY"):
        return named
    if command := shutil.which("warrant"):
        prefix = Path(command).resolve().parent.parent
        for folder in ("lib", "lib64", f"lib/{sysconfig.get_config_var('MULTIARCH')}"):
            if (prefix / folder / SONAME).is_file():
                return str(prefix / folder / SONAME)
    return SONAME


def serves(library_version: str, package_version: str) -> bool:
    """Within a major version, a later library has all that an earlier one has."""
    have, need = ([int(part) for part in version.split(".")[:2]] for version in (library_version, package_version))
    return have[0] == need[0] and have >= need


def _load(path: str) -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(path)  # Its calls release the GIL.
        loaded.warrant_version.restype = ctypes.c_char_p
        version = loaded.warrant_version().decode()
        if not serves(version, VERSION):
            raise ImportError(
                f"{path} is Warrant {version}, but this package is for {VERSION}",
                path=path,
            )
        for name, (result, *parameters) in FUNCTIONS.items():
            function = getattr(loaded, f"warrant_{name}")
            function.restype, function.argtypes = result, parameters
    except (OSError, AttributeError) as cause:
        raise ImportError(
            f"cannot load the Warrant library: {cause}\n"
            f"Install Warrant and put its `warrant` command on PATH, or set WARRANT_LIBRARY to the path of {SONAME}.",
            path=path,
        ) from None
    return loaded


library = _load(_find())
