"""Owns an object of the library's, and keeps it alive through each call."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Concatenate, Generic, NoReturn, ParamSpec, Self, TypeVar

from ._fields import Pointer
from ._library import Error
from .structs import Status

Opaque = TypeVar("Opaque", bound=ctypes.Structure)
Parameters = ParamSpec("Parameters")


def _release(destroy: Callable[[], None], owner_pid: int) -> None:
    # A forked child would wait for threads that it does not have.
    if os.getpid() == owner_pid:
        destroy()


class Handle(Generic[Opaque]):
    """Destroyed by `close`, at the end of a `with` block, or when it is collected. Any thread may use it."""

    # Whether the library lets only one call at a time use it.
    _takes_turns = False

    def __init__(self, kind: type[Opaque], create: Callable[[Pointer[Opaque]], None],
                 destroy: Callable[[Pointer[Opaque]], None]) -> None:
        self._pointer = ctypes.POINTER(kind)()
        self._owner_pid = os.getpid()
        # Calls run without the GIL. The lock is re-entrant, as a signal handler or a finalizer may call too.
        self._changed = threading.Condition(threading.RLock())
        self._callers: dict[object, int] = {}  # The thread of each call, in the order that they came.
        self._is_closed = False
        create(self._pointer)
        self._destroy = weakref.finalize(self, _release, functools.partial(destroy, self._pointer), self._owner_pid)
        # Exit handlers and daemon threads may still use it.
        self._destroy.atexit = False

    @contextlib.contextmanager
    def _in_use(self) -> Iterator[Pointer[Opaque]]:
        """The only way to the pointer, which is good until the block ends."""
        # Before the lock, which a fork may have copied while it was held.
        if os.getpid() != self._owner_pid:
            raise self._refusal("was made before a fork; make another in this process")
        this_call = object()
        try:
            with self._changed:
                if self._takes_turns and self._is_in_call():
                    raise self._refusal("is in a call that this thread has not finished")
                self._callers[this_call] = threading.get_ident()
                if self._takes_turns:
                    self._changed.wait_for(lambda: next(iter(self._callers)) is this_call)
                if self._is_closed or not self._destroy.alive:
                    raise self._refusal("is closed")
            yield self._pointer
        finally:
            with self._changed:
                self._callers.pop(this_call, None)
                self._changed.notify_all()
                if self._is_closed and not self._callers:
                    self._destroy()

    def _call(self, function: Callable[Concatenate[Pointer[Opaque], Parameters], None], /,
              *arguments: Parameters.args, **named: Parameters.kwargs) -> None:
        with self._in_use() as pointer:
            function(pointer, *arguments, **named)

    def _is_in_call(self) -> bool:
        return threading.get_ident() in self._callers.values()

    def _refusal(self, state: str) -> Error:
        return Error(Status.ERROR_ARGUMENT, f"this {type(self).__name__} {state}")

    def close(self) -> None:
        """Waits for the calls that other threads have under way. Later calls raise `Error`."""
        if os.getpid() != self._owner_pid:
            return
        with self._changed:
            self._is_closed = True
            # A signal handler cannot wait for the call that it interrupted. That one destroys it instead.
            if not self._is_in_call():
                self._changed.wait_for(lambda: not self._callers)
                self._destroy()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"{type(self).__name__} cannot be copied or pickled; share it, or make another")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
