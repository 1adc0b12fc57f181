"""What the generated structs are made of. It checks the values that ctypes would take in silence."""

import ctypes
import operator
from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

Data = TypeVar("Data", bound="ctypes._CData")
Vector = TypeVar("Vector", covariant=True)

# In quotes, since only type checkers can subscript a pointer's class.
Pointer: TypeAlias = "ctypes._Pointer[Data]"
Reference: TypeAlias = "Data | ctypes.Array[Data] | ctypes._Pointer[Data] | None"


class VectorField(Protocol[Vector]):
    """It takes a tuple, a list or an array."""

    def __get__(self, struct: object, owner: object) -> Vector: ...

    def __set__(self, struct: object, value: ArrayLike) -> None: ...


class CountedArray(Generic[Data]):
    """Stands for a pointer and a count. Setting it copies the elements, which the struct then owns."""

    def __init__(self, element: type[Data], pointer: str, count: str) -> None:
        self._element, self._pointer, self._count = element, pointer, count

    def __get__(self, struct: object, owner: object) -> Sequence[Data]:
        """Views of the struct's own elements, or else of those that the library pointed it at."""
        if struct is None:
            return ()
        elements = vars(struct).get(self._pointer, getattr(struct, self._pointer))
        return tuple(elements[:getattr(struct, self._count)])

    def __set__(self, struct: object, elements: Sequence[Data]) -> None:
        vars(struct)[self._pointer] = array = (self._element * len(elements))(*elements)
        setattr(struct, self._pointer, array)
        setattr(struct, self._count, len(elements))


def fitted(name: str, kind: Any, value: Any) -> object:
    """ctypes would pad a short vector and wrap a large integer."""
    if issubclass(kind, ctypes.Array):
        if len(value) != len(kind()):
            raise ValueError(f"{name} takes {len(kind())} numbers, not {len(value)}")
        return kind(*value)
    if isinstance(getattr(kind(), "value", None), int):
        value = int(value) if isinstance(value, np.bool_) else operator.index(value)
        if kind(value).value != value:
            raise ValueError(f"{value} is out of range for {name}")
    return value


class Struct(ctypes.Structure):
    """Setting a field such as `origin_m` sets its `has_origin` too."""

    def __setattr__(self, name: str, value: object) -> None:
        if kind := next((field[1] for field in self._fields_ if field[0] == name), None):
            value = fitted(name, kind, value)
        elif not isinstance(vars(type(self)).get(name), CountedArray):
            # ctypes would keep a misspelt field as a new attribute, without a word.
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        super().__setattr__(name, value)
        if hasattr(type(self), flag := f"has_{name.removesuffix('_m')}"):
            setattr(self, flag, True)


class Sized(Struct):
    """A struct that carries its size."""

    def __init__(self, **fields: object) -> None:
        super().__init__(ctypes.sizeof(self), **fields)
