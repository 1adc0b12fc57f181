"""Worlds, their queries and their edits."""

from __future__ import annotations

import ctypes
import functools
import math
import os
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _functions as c, structs
from ._fields import Pointer, Struct
from ._handle import Handle
from ._library import Error, Function, encoded, filled
from .structs import Change, OpaqueWorld, Outcome, Patience, Tool, Voids, WorldSettings


def world_settings(**fields: object) -> WorldSettings:
    return filled(WorldSettings(), c.world_settings_defaults, **fields)


def _floats(values: ArrayLike, kind: type = np.float64) -> NDArray[Any]:
    """With NaN for whatever is masked."""
    array: NDArray[Any] = np.asarray(values, kind)
    return np.where(values.mask, kind(math.nan), array) if isinstance(values, np.ma.MaskedArray) else array


def _vectors(values: ArrayLike, length: int) -> NDArray[np.float64]:
    array = _floats(values)
    if array.shape[-1:] != (length,):
        raise ValueError(f"expected an array of shape (..., {length}), not {array.shape}")
    return array


def _rows(*parts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Joins vectors end to end, broadcasting the other axes."""
    shape = np.broadcast_shapes(*(part.shape[:-1] for part in parts))
    return np.concatenate([np.broadcast_to(part, shape + part.shape[-1:]) for part in parts], axis=-1)


def _numbers(values: ArrayLike) -> NDArray[np.float64]:
    return _floats(values)[..., np.newaxis]


@functools.cache
def _record(struct: type[Struct]) -> np.dtype[np.void]:
    """With the struct's layout, but no names for its padding."""
    whole: np.dtype[Any] = np.dtype(struct)
    return whole[[name for name in whole.names or () if not name.startswith("_")]]


class World(Handle[OpaqueWorld]):
    """Any number of threads may use it. Queries take arrays of shape (..., 2) or (..., 3), which broadcast."""

    @classmethod
    def open(cls, path: str | os.PathLike[str], settings: WorldSettings | None = None) -> Self:
        return cls._create(lambda made: c.world_open(encoded(path), settings, made))

    @classmethod
    def open_memory(cls, data: bytes | bytearray | memoryview, settings: WorldSettings | None = None) -> Self:
        """From a copy of a file's bytes."""
        array = np.frombuffer(data, np.uint8)
        return cls._create(lambda made: c.world_open_memory(array.ctypes.data, array.size, settings, made))

    @classmethod
    def generate(cls, samples: int = 2049, spacing_m: float = 2, seed: int = 1,
                 settings: WorldSettings | None = None) -> Self:
        mountains = structs.Mountains(samples=samples, spacing_m=spacing_m, seed=seed)
        return cls._create(lambda made: c.world_generate(mountains, settings, made))

    @classmethod
    def from_heights(cls, heights_m: ArrayLike, spacing_m: ArrayLike = (1, 1),
                     settings: WorldSettings | None = None, voids: Voids = Voids.AUTOMATIC) -> Self:
        """`heights_m[row, column]`, with rows from the north. The spacing is along x, and then z.

        A height that is NaN or masked is a void. By default those that reach the map's edge make holes, and
        the others are filled from the heights around them.
        """
        array = np.ascontiguousarray(_floats(heights_m, np.float32))
        if array.ndim != 2:
            raise ValueError(f"expected heights of shape (rows, columns), not {array.shape}")
        heightmap = structs.Heightmap(width=array.shape[1], height=array.shape[0], spacing_m=spacing_m,
                                      heights_m=array.ctypes.data_as(ctypes.POINTER(ctypes.c_float)), voids=voids)
        return cls._create(lambda made: c.world_from_heights(heightmap, settings, made))

    def save(self, path: str | os.PathLike[str]) -> None:
        self._call(c.world_save, encoded(path))

    def info(self) -> structs.WorldInfo:
        self._call(c.world_get_info, info := structs.WorldInfo())
        return info

    def look(self, **fields: object) -> structs.Look:
        """The look that it was baked with, or else the default one, with these fields changed."""
        with self._in_use() as pointer:
            c.world_get_look(pointer, look := structs.Look())
            # This copies the lights, which are the world's, and it may be closed first.
            look.lights = look.lights
        for field, value in fields.items():
            setattr(look, field, value)
        return look

    def heights(self, positions_m: ArrayLike, patience: Patience = Patience.WAIT) -> NDArray[np.float64]:
        """At each (x, z); NaN off the map and in holes."""
        answers = self._ask(c.query_heights, _vectors(positions_m, 2), patience)
        return np.where(answers["outcome"] == Outcome.HIT, answers["height_m"], math.nan)

    def is_filled(self, positions_m: ArrayLike, patience: Patience = Patience.WAIT) -> NDArray[np.bool_]:
        """Whether the height at each (x, z) was made up to fill a void."""
        answers = self._ask(c.query_heights, _vectors(positions_m, 2), patience)
        return np.asarray(answers["is_filled"] != 0)

    def points(self, positions_m: ArrayLike, patience: Patience = Patience.WAIT) -> NDArray[Any]:
        """Records with the fields of `GroundPoint`."""
        return self._ask(c.query_points, _vectors(positions_m, 2), patience)

    def raycast(self, origins_m: ArrayLike, directions: ArrayLike, max_distance_m: ArrayLike = math.inf,
                patience: Patience = Patience.WAIT) -> NDArray[Any]:
        """Records with the fields of `RayHit`."""
        rays = _rows(_vectors(origins_m, 3), _vectors(directions, 3), _numbers(max_distance_m))
        return self._ask(c.query_rays, rays, patience)

    def sweep(self, origins_m: ArrayLike, directions: ArrayLike, radius_m: ArrayLike,
              max_distance_m: ArrayLike = math.inf, patience: Patience = Patience.WAIT) -> NDArray[Any]:
        """Records with the fields of `SweepHit`."""
        sweeps = _rows(_vectors(origins_m, 3), _vectors(directions, 3), _numbers(max_distance_m), _numbers(radius_m))
        return self._ask(c.query_sweeps, sweeps, patience)

    def line_of_sight(self, from_m: ArrayLike, to_m: ArrayLike, patience: Patience = Patience.WAIT) -> NDArray[Any]:
        """Records with the fields of `Sight`, whose outcome says why a line is not clear."""
        return self._ask(c.query_sight, _rows(_vectors(from_m, 3), _vectors(to_m, 3)), patience)

    def is_clear(self, from_m: ArrayLike, to_m: ArrayLike, patience: Patience = Patience.WAIT) -> NDArray[np.bool_]:
        """Whether each line of sight passes the ground. False with a NaN, within a cave or through a tunnel."""
        return np.asarray(self.line_of_sight(from_m, to_m, patience)["outcome"] == Outcome.MISS)

    def crater(self, centre_m: ArrayLike, radius_m: float, depth_m: float, **fields: object) -> Change:
        crater = filled(structs.Crater(), c.crater_defaults, centre_m=centre_m, radius_m=radius_m, depth_m=depth_m,
                        **fields)
        self._call(c.edit_crater, crater, change := Change())
        return change

    def brush(self, tool: Tool, centre_m: ArrayLike, radius_m: float, *, layer_name: str = "",
              **fields: object) -> Change:
        brush = filled(structs.Brush(), c.brush_defaults, tool=tool, centre_m=centre_m, radius_m=radius_m,
                       layer_name=encoded(layer_name), **fields)
        self._call(c.edit_brush, brush, change := Change())
        return change

    def undo(self) -> Change:
        self._call(c.edit_undo, change := Change())
        return change

    def redo(self) -> Change:
        self._call(c.edit_redo, change := Change())
        return change

    def join_last_steps(self) -> None:
        """Makes one step of the last two, as for the dabs of a stroke."""
        self._call(c.edit_join_last_steps)

    @classmethod
    def _create(cls, create: Callable[[Pointer[OpaqueWorld]], None]) -> Self:
        return cls(OpaqueWorld, create, c.world_destroy)

    def _ask(self, query: Function[..., None], questions: NDArray[np.float64], patience: Patience) -> NDArray[Any]:
        """Each question is a row of the doubles that its struct has."""
        _, to_questions, _, _, to_answers = query.argtypes
        questions = np.ascontiguousarray(questions)
        answers: NDArray[Any] = np.zeros(questions.shape[:-1], _record(to_answers._type_))
        try:
            self._call(query, questions.ctypes.data_as(to_questions), answers.size, Patience(patience),
                       answers.ctypes.data_as(to_answers))
        except Error as error:
            if np.any(answers["outcome"] == Outcome.FAILED):
                error.answers = answers
            raise
        return answers
