"""Loads libtalus, and turns its statuses into exceptions."""

import ctypes
import functools
import os
import sys
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

from numpy.typing import NDArray

from ._fields import Sized
from .structs import Status

Filled = TypeVar("Filled", bound=Sized)
Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")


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


def _raise_for(status: int, *call: object) -> None:
    if status != Status.OK:
        raise Error(Status(status), _library().talus_error_message().decode(errors="replace"))


class Function(Generic[Parameters, Returned]):
    """One of the library's, which is looked up when first called. The GIL is released during a call."""

    def __init__(self, prototype: Callable[Parameters, Returned], restype: Any, argtypes: tuple[Any, ...]) -> None:
        self.name = f"talus_{prototype.__name__}"
        self.restype = restype
        self.argtypes = argtypes
        functools.update_wrapper(self, prototype)

    def bound_to(self, library: ctypes.CDLL) -> Any:
        function: Any = library[self.name]
        function.argtypes = self.argtypes
        function.restype = ctypes.c_int32 if self.restype is Status else self.restype
        if self.restype is Status:
            function.errcheck = _raise_for
        return function

    @functools.cached_property
    def _bound(self) -> Callable[Parameters, Returned]:
        function: Callable[Parameters, Returned] = self.bound_to(_library())
        return function

    def __call__(self, *arguments: Parameters.args, **named: Parameters.kwargs) -> Returned:
        try:
            return self._bound(*arguments, **named)
        except ctypes.ArgumentError as error:
            raise TypeError(f"{self.name}, {error}") from None


def exported(restype: Any, *argtypes: Any) -> Callable[
        [Callable[Parameters, Returned]], Function[Parameters, Returned]]:
    """Makes a prototype call the library's function of its name."""
    return lambda prototype: Function(prototype, restype, argtypes)


def encoded(text: str | os.PathLike[str]) -> bytes:
    result = os.fsencode(text)
    if b"\0" in result:
        raise ValueError(f"{text!r} holds a null character")
    return result


def filled(struct: Filled, fill: Callable[[Filled], None], /, **fields: object) -> Filled:
    """The struct as a call fills it, and then with the given fields."""
    fill(struct)
    for field, value in fields.items():
        setattr(struct, field, value)
    return struct
