"""Colour and depth arrays, with no window."""

from __future__ import annotations

import ctypes
import enum
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _functions as c, structs
from ._fields import Pointer
from ._handle import Handle
from ._library import encoded, filled
from .structs import Camera, DepthKind, GraphicsApi, Look, OpaqueOffscreen, Picture, RenderSettings, Statistics
from .world import World


def render_settings(**fields: object) -> RenderSettings:
    return filled(RenderSettings(), c.render_settings_defaults, **fields)


def default_look(**fields: object) -> Look:
    """The built-in look, whatever a world was baked with."""
    return filled(Look(), c.look_defaults, **fields)


def look_at(eye_m: ArrayLike, target_m: ArrayLike, size_px: tuple[int, int], fov_degrees: float = 60,
            up: ArrayLike = (0, 1, 0)) -> Camera:
    """The size is (width, height), and the field of view is vertical."""
    width_px, height_px = size_px
    camera = Camera()
    c.camera_look_at(structs.LookAt(eye_m=eye_m, target_m=target_m, width_px=width_px, height_px=height_px,
                                    fov_degrees=fov_degrees, up=up), camera)
    return camera


def clip_from_world(camera: Camera, is_ordinary: bool = False, far_m: float = 0) -> NDArray[np.float64]:
    """A 4x4 matrix for column vectors. By default depth is reversed, with no far plane."""
    columns = (ctypes.c_double * 16)()
    c.camera_clip_from_world(camera, structs.DepthRange(is_ordinary=is_ordinary, far_m=far_m), columns)
    return np.array(columns).reshape(4, 4).T


def _flag_text(value: Any) -> str:
    if isinstance(value, enum.Enum):
        return value.name.lower().replace("_", "-")
    if np.ndim(value) > 0:
        return ",".join(map(_flag_text, value))
    if np.asarray(value).dtype == bool:
        return "on" if value else "off"
    return str(value)


@dataclass(frozen=True)
class Frame:
    """Its arrays are its own. Rows run from the top."""

    color: NDArray[np.uint8]  # (height, width, 4): sRGB and alpha.
    distance_m: NDArray[np.float32]  # (height, width), with 0 where nothing is drawn. Empty with MSAA.
    statistics: Statistics


class Offscreen(Handle[OpaqueOffscreen]):
    """Draws a world as it stands when each frame is submitted. Threads that share it take turns."""

    _takes_turns = True

    def __init__(self, world: World, settings: RenderSettings | None = None, depth_kind: DepthKind = DepthKind.RAY,
                 device: str = "", api: GraphicsApi = GraphicsApi.VULKAN, pipeline_cache: bytes = b"") -> None:
        if not isinstance(world, World):
            raise TypeError(f"expected World, not {type(world).__name__}")
        cache = np.frombuffer(pipeline_cache, np.uint8)
        own = structs.OffscreenSettings(depth_kind=depth_kind, device=encoded(device), api=api,
                                        pipeline_cache=structs.Bytes(data=cache.ctypes.data, size=cache.size))
        with world._in_use() as pointer:
            super().__init__(OpaqueOffscreen, lambda made: c.offscreen_create(pointer, own, settings, made),
                             c.offscreen_destroy)

    def change(self, settings: RenderSettings) -> None:
        self._call(c.offscreen_change, settings)

    def set(self, **settings: object) -> None:
        """Takes settings of the renderer or the look by their flags' names: `set(sun=(120, 35), haze_scale=2)`.

        Each goes before what the structs say, until None takes it back. If one is refused, those before it hold.
        """
        with self._in_use() as pointer:
            for name, value in settings.items():
                text = None if value is None else encoded(_flag_text(value))
                c.offscreen_set(pointer, encoded(name.replace("_", "-")), text)

    def pipeline_cache(self) -> bytes:
        """The pipelines compiled so far, which spare a later Offscreen the wait."""
        cache = structs.Bytes()
        with self._in_use() as pointer:
            c.offscreen_pipeline_cache(pointer, cache)
            return ctypes.string_at(cache.data or 0, cache.size)

    def render(self, camera: Camera, look: Look | None = None) -> Frame:
        """Submits and receives in one turn, so each thread gets its own frame. No other may be pending."""
        return self._frame(lambda pointer, *results: c.offscreen_render(pointer, camera, look, *results))

    def submit(self, camera: Camera, look: Look | None = None) -> None:
        """Returns while the GPU draws. Up to three frames may be pending. The default look is `world.look()`."""
        self._call(c.offscreen_submit, camera, look)

    def receive(self) -> Frame:
        """Waits for the oldest pending frame, whichever thread submitted it."""
        return self._frame(c.offscreen_receive)

    def _frame(self, receive: Callable[[Pointer[OpaqueOffscreen], Picture, Statistics], None]) -> Frame:
        picture, statistics = Picture(), Statistics()
        # The pixels are the offscreen's, so the turn lasts until they are copied.
        with self._in_use() as pointer:
            receive(pointer, picture, statistics)
            shape = (picture.height_px, picture.width_px)
            color = np.ctypeslib.as_array(picture.color, (*shape, 4)).copy()
            if not picture.distance_m:
                return Frame(color, np.empty((0, 0), np.float32), statistics)
            return Frame(color, np.ctypeslib.as_array(picture.distance_m, shape).copy(), statistics)
