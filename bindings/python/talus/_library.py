"""Loads libtalus, and turns its statuses into exceptions."""

import ctypes
import functools
import os
import sys
from typing import Any, TypeVar

from numpy.typing import NDArray

from .structs import Sized, Status

Struct = TypeVar("Struct", bound=Sized)


class Error(Exception):
    """A call failed. `status` tells a lack of memory and a lost device from the rest."""

    # If only some queries of a batch failed: the records of all, with `Outcome.FAILED` in those.
    answers: NDArray[Any] | None = None

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message

    def __str__(self) -> str:
        return self.message


@functools.cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(os.environ.get("TALUS_LIBRARY", "talus" if sys.platform == "win32" else "libtalus.so.0"))
    library.talus_error_message.restype = ctypes.c_char_p
    return library


def call(name: str, *arguments: object) -> None:
    """Structs go by reference. The GIL is released meanwhile."""
    passed = [ctypes.byref(one) if isinstance(one, ctypes.Structure) else one for one in arguments]
    if status := getattr(_library(), f"talus_{name}")(*passed):
        raise Error(Status(status), _library().talus_error_message().decode(errors="replace"))


def checked(value: object, kind: type, *, optional: bool = False) -> object:
    """For each struct or handle that a caller gives, since ctypes would take anything for a pointer."""
    if not isinstance(value, kind) and not (optional and value is None):
        raise TypeError(f"expected {kind.__name__}{' or None' if optional else ''}, not {type(value).__name__}")
    return value


def encoded(text: str | os.PathLike[str]) -> bytes:
    result = os.fsencode(text)
    if b"\0" in result:
        raise ValueError(f"{text!r} holds a null character")
    return result


def filled(struct: Struct, name: str, *arguments: object, **fields: object) -> Struct:
    """The struct as a call fills it, and then with the given fields."""
    call(name, *arguments, struct)
    for field, value in fields.items():
        setattr(struct, field, value)
    return struct
