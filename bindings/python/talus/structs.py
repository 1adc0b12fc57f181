"""The structs and constants of talus.h, which says what each field means. Names lose their `talus_` prefix."""

import ctypes
import enum
import operator
from collections.abc import Sequence
from ctypes import c_char_p, c_double, c_int32, c_uint8, c_uint32, c_uint64, c_void_p
from typing import Any

import numpy as np


class Status(enum.IntEnum):
    OK = 0
    ERROR_ARGUMENT = 1
    ERROR_FAILED = 2
    ERROR_OUT_OF_MEMORY = 3
    ERROR_DEVICE_LOST = 4
    ERROR_UNSUPPORTED = 5


class Patience(enum.IntEnum):
    WAIT = 0
    NONE = 1


class Outcome(enum.IntEnum):
    HIT = 0
    MISS = 1
    FAILED = 2
    UNDERGROUND = 3
    INVALID = 4


class Voids(enum.IntEnum):
    AUTOMATIC = 0
    FILL = 1
    HOLE = 2


class Tool(enum.IntEnum):
    RAISE = 0
    LOWER = 1
    FLATTEN = 2
    SMOOTH = 3
    PAINT = 4
    OPEN_HOLE = 5
    CLOSE_HOLE = 6


class Show(enum.IntEnum):
    SHADED = 0
    NORMALS = 1
    PLAIN = 2
    WIREFRAME = 3
    FACTORS = 4
    LEVELS = 5
    ERROR = 6
    SHADOW = 7
    AO = 8
    LAYERS = 9
    ALBEDO = 10


class Path(enum.IntEnum):
    AUTO = 0
    TESSELLATION = 1
    GRID = 2
    COMPUTE = 3


class Shading(enum.IntEnum):
    DEFERRED = 0
    FORWARD = 1


class ShadingCost(enum.IntEnum):
    LOW = 0
    MEDIUM = 1
    FULL = 2


class Loading(enum.IntEnum):
    AUTO = 0
    BACKGROUND = 1
    BLOCKING = 2


class DepthKind(enum.IntEnum):
    RAY = 0
    PLANAR = 1


Xz = c_double * 2
Vec3 = c_double * 3
Quat = c_double * 4


def _all(kind: type, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


def _fitted(name: str, kind: Any, value: Any) -> object:
    """ctypes would pad a short vector and wrap a large integer."""
    if issubclass(kind, ctypes.Array):
        if len(value) != len(kind()):
            raise ValueError(f"{name} takes {len(kind())} numbers, not {len(value)}")
        return kind(*value)
    if kind in (c_uint8, c_int32, c_uint32, c_uint64):
        value = int(value) if isinstance(value, np.bool_) else operator.index(value)
        if kind(value).value != value:
            raise ValueError(f"{value} is out of range for {name}")
    return value


class Struct(ctypes.Structure):
    """A vector field takes a tuple, a list or an array."""

    def __setattr__(self, name: str, value: object) -> None:
        if kind := next((field[1] for field in self._fields_ if field[0] == name), None):
            value = _fitted(name, kind, value)
        elif not isinstance(getattr(type(self), name, None), property):
            # ctypes would keep a misspelt field as a new attribute, without a word.
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        super().__setattr__(name, value)


class Sized(Struct):
    """A struct that carries its size."""

    def __init__(self, **fields: object) -> None:
        super().__init__(ctypes.sizeof(self), **fields)


_SIZE = _all(c_uint32, "struct_size")
_ANSWER = _all(c_uint8, "outcome is_exact")


class WorldSettings(Sized):
    _fields_ = [*_SIZE, ("has_origin", c_int32), ("origin_m", Vec3), *_all(c_uint64, "cache_bytes undo_bytes")]

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name == "origin_m":
            self.has_origin = True


class Heightmap(Sized):
    _fields_ = [*_SIZE, *_all(c_int32, "width height"), ("spacing_m", Xz), ("heights_m", c_void_p),
                ("voids", c_int32)]


class Mountains(Sized):
    _fields_ = [*_SIZE, ("samples", c_int32), ("spacing_m", c_double), ("seed", c_uint32)]


class WorldInfo(Sized):
    _fields_ = [*_SIZE, *_all(c_int32, "width height has_holes"), ("spacing_m", Xz), ("origin_m", Vec3),
                *_all(c_double, "min_m max_m"), ("revision", c_uint64), *_all(c_int32, "undo_count redo_count"),
                *_all(c_uint64, "cached_bytes hole_count filled_count")]


class GroundHeight(Struct):
    _fields_ = [("height_m", c_double), *_ANSWER, ("is_filled", c_uint8)]


class GroundPoint(Struct):
    _fields_ = [("height_m", c_double), *_ANSWER, ("is_filled", c_uint8), ("normal", Vec3), ("layer", c_int32)]


class RayHit(Struct):
    _fields_ = [("distance_m", c_double), *_all(Vec3, "point_m normal"), *_ANSWER,
                *_all(c_uint8, "is_from_below is_invalid")]


class Sight(Struct):
    _fields_ = _ANSWER


class SweepHit(Struct):
    _fields_ = [*_all(c_double, "distance_m overlap_m"), *_all(Vec3, "contact_m normal"), *_ANSWER,
                ("is_invalid", c_uint8)]


class Region(Struct):
    _fields_ = _all(Xz, "from_m to_m")


class Change(Sized):
    _fields_ = [*_SIZE, ("has_region", c_int32), ("region", Region), ("revision", c_uint64)]


class Crater(Sized):
    _fields_ = [*_SIZE, ("centre_m", Xz), *_all(c_double, "radius_m depth_m rim scorch")]


class Brush(Sized):
    _fields_ = [*_SIZE, ("tool", c_int32), ("centre_m", Xz), *_all(c_double, "radius_m softness height_m strength"),
                *_all(c_int32, "reach_cells layer"), ("layer_name", c_char_p)]


class Camera(Sized):
    _fields_ = [*_SIZE, *_all(c_int32, "width_px height_px"), ("eye_m", Vec3), ("world_from_view", Quat),
                *_all(c_double, "focal_x_px focal_y_px centre_x_px centre_y_px near_m")]


class LookAt(Sized):
    _fields_ = [*_SIZE, *_all(c_int32, "width_px height_px"), *_all(Vec3, "eye_m target_m"),
                ("fov_degrees", c_double), ("up", Vec3)]


class DepthRange(Struct):
    _fields_ = [("is_ordinary", c_int32), ("far_m", c_double)]


class Light(Struct):
    _fields_ = [*_all(Vec3, "position_m color"), *_all(c_double, "intensity range_m")]


class Look(Sized):
    _fields_ = [*_SIZE, ("show", c_int32), *_all(c_double, "sun_azimuth_degrees sun_elevation_degrees"),
                *_all(c_int32, "sky haze tone_map shadows ambient_occlusion"), ("_light_count", c_uint32),
                ("_lights", ctypes.POINTER(Light)),
                *_all(c_double, "haze_scale exposure_stops fog_density_per_m valley_fog_density_per_m"),
                *_all(c_double, "fog_base_m fog_thickness_m"), ("fog_color", Vec3)]

    @property
    def lights(self) -> Sequence[Light]:
        """Setting it copies the lights, and counts them."""
        return tuple(vars(self).get("light_array", ()))

    @lights.setter
    def lights(self, lights: Sequence[Light]) -> None:
        array = (Light * len(lights))(*lights)
        vars(self)["light_array"] = self._lights = array
        self._light_count = len(array)


class RenderSettings(Sized):
    _fields_ = [*_SIZE, ("path", c_int32), ("pixel_error", c_double), *_all(c_uint64, "memory_bytes max_triangles"),
                *_all(c_int32, "shading shading_cost loading max_uploads_per_frame samples"),
                *_all(c_int32, "fxaa morph occlusion_culling")]


class Statistics(Sized):
    _fields_ = [*_SIZE, ("path", c_int32), *_all(c_uint64, "frame triangles gpu_bytes"),
                *_all(c_double, "cpu_ms gpu_ms selected_error_px"),
                *_all(c_int32, "bound_met draw_calls tiles uploaded_tiles missing_tiles failed_tiles"),
                ("is_eye_underground", c_int32)]


class OffscreenSettings(Sized):
    _fields_ = [*_SIZE, ("depth_kind", c_int32), ("device", c_char_p)]


class Picture(Sized):
    _fields_ = [*_SIZE, *_all(c_int32, "width_px height_px"), ("color", ctypes.POINTER(c_uint8)),
                ("distance_m", ctypes.POINTER(ctypes.c_float))]
