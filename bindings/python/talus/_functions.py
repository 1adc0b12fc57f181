# Generated from talus.h by `./dev bindings`. Change the header, and not this file.
# mypy: disable-error-code="empty-body"
"""The functions of talus.h. Those that return a status there raise `Error` here."""

from __future__ import annotations

import ctypes as ct

from . import structs
from ._fields import Pointer, Reference
from ._library import exported


# ---- Basics ----


@exported(ct.c_char_p)
def error_message() -> bytes | None:
    """One line on this thread's latest failure, good until its next one. Empty if there has been none."""


@exported(ct.c_char_p)
def version() -> bytes | None:
    """The library's, such as "0.1.0"."""


# ---- Worlds ----


@exported(structs.Status, ct.POINTER(structs.WorldSettings))
def world_settings_defaults(settings: Reference[structs.WorldSettings], /) -> None:
    ...


@exported(structs.Status, ct.c_char_p, ct.POINTER(structs.WorldSettings), ct.POINTER(ct.POINTER(structs.OpaqueWorld)))
def world_open(
        path: bytes | None, settings: Reference[structs.WorldSettings], world: Pointer[structs.OpaqueWorld], /) -> None:
    """Opens a `.talus` file. Tiles are read, and checked, when first needed."""


@exported(
    structs.Status, ct.c_void_p, ct.c_size_t, ct.POINTER(structs.WorldSettings),
    ct.POINTER(ct.POINTER(structs.OpaqueWorld)))
def world_open_memory(
        bytes: int | None, size_bytes: int, settings: Reference[structs.WorldSettings],
        world: Pointer[structs.OpaqueWorld], /) -> None:
    """The same from a copy of a file's bytes, as for an asset in an engine's archive."""


@exported(
    structs.Status, ct.POINTER(structs.Heightmap), ct.POINTER(structs.WorldSettings),
    ct.POINTER(ct.POINTER(structs.OpaqueWorld)))
def world_from_heights(
        map: Reference[structs.Heightmap], settings: Reference[structs.WorldSettings],
        world: Pointer[structs.OpaqueWorld], /) -> None:
    ...


@exported(
    structs.Status, ct.POINTER(structs.Mountains), ct.POINTER(structs.WorldSettings),
    ct.POINTER(ct.POINTER(structs.OpaqueWorld)))
def world_generate(
        mountains: Reference[structs.Mountains], settings: Reference[structs.WorldSettings],
        world: Pointer[structs.OpaqueWorld], /) -> None:
    """The same mountains as `talus generate` makes, and with null its default ones."""


@exported(None, ct.POINTER(structs.OpaqueWorld))
def world_destroy(world: Pointer[structs.OpaqueWorld], /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.OpaqueWorld), ct.c_char_p)
def world_save(world: Pointer[structs.OpaqueWorld], path: bytes | None, /) -> None:
    """Writes a `.talus` file, with the edits. On failure an older file of that name is untouched."""


@exported(structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.WorldInfo))
def world_get_info(world: Pointer[structs.OpaqueWorld], info: Reference[structs.WorldInfo], /) -> None:
    ...


# ---- Queries ----
# Each answers `count` questions, all from one revision of the world, straight into the caller's array. With a count of
# 0 the arrays may be null. If some outcomes are TALUS_OUTCOME_FAILED, the status is TALUS_ERROR_FAILED and the other
# answers hold. A ray or a sweep that makes no sense gives a miss with `is_invalid`: one with a NaN, no direction, or a
# negative `max_distance_m` or `radius_m`.


@exported(
    structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Xz), ct.c_size_t, ct.c_int32,
    ct.POINTER(structs.GroundHeight))
def query_heights(
        world: Pointer[structs.OpaqueWorld], positions_m: Reference[structs.Xz], count: int, patience: structs.Patience,
        answers: Reference[structs.GroundHeight], /) -> None:
    ...


@exported(
    structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Xz), ct.c_size_t, ct.c_int32,
    ct.POINTER(structs.GroundPoint))
def query_points(
        world: Pointer[structs.OpaqueWorld], positions_m: Reference[structs.Xz], count: int, patience: structs.Patience,
        answers: Reference[structs.GroundPoint], /) -> None:
    ...


@exported(
    structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Ray), ct.c_size_t, ct.c_int32,
    ct.POINTER(structs.RayHit))
def query_rays(
        world: Pointer[structs.OpaqueWorld], rays: Reference[structs.Ray], count: int, patience: structs.Patience,
        answers: Reference[structs.RayHit], /) -> None:
    ...


@exported(
    structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.SightLine), ct.c_size_t, ct.c_int32,
    ct.POINTER(structs.Sight))
def query_sight(
        world: Pointer[structs.OpaqueWorld], lines: Reference[structs.SightLine], count: int,
        patience: structs.Patience, answers: Reference[structs.Sight], /) -> None:
    ...


@exported(
    structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Sweep), ct.c_size_t, ct.c_int32,
    ct.POINTER(structs.SweepHit))
def query_sweeps(
        world: Pointer[structs.OpaqueWorld], sweeps: Reference[structs.Sweep], count: int, patience: structs.Patience,
        answers: Reference[structs.SweepHit], /) -> None:
    ...


@exported(
    structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Region), ct.c_double,
    ct.POINTER(ct.POINTER(structs.OpaqueCollider)))
def collider_create(
        world: Pointer[structs.OpaqueWorld], region: Reference[structs.Region], max_error_m: float,
        collider: Pointer[structs.OpaqueCollider], /) -> None:
    """The region grows to whole cells, up to 4,096 a side. The error is up or down from the surface, from 1 mm."""


@exported(structs.Status, ct.POINTER(structs.OpaqueCollider), ct.POINTER(structs.Mesh))
def collider_get_mesh(collider: Pointer[structs.OpaqueCollider], mesh: Reference[structs.Mesh], /) -> None:
    ...


@exported(None, ct.POINTER(structs.OpaqueCollider))
def collider_destroy(collider: Pointer[structs.OpaqueCollider], /) -> None:
    ...


# ---- Edits ----
# Queries and pictures follow them at once, and never wait for one. An edit gives the same samples on every machine. On
# failure nothing changes. `change` may be null. Fractions run from 0 to 1.


@exported(structs.Status, ct.POINTER(structs.Crater))
def crater_defaults(crater: Reference[structs.Crater], /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.Brush))
def brush_defaults(brush: Reference[structs.Brush], /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Crater), ct.POINTER(structs.Change))
def edit_crater(
        world: Pointer[structs.OpaqueWorld], crater: Reference[structs.Crater], change: Reference[structs.Change],
        /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Brush), ct.POINTER(structs.Change))
def edit_brush(
        world: Pointer[structs.OpaqueWorld], brush: Reference[structs.Brush], change: Reference[structs.Change],
        /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Stamp), ct.POINTER(structs.Change))
def edit_stamp(
        world: Pointer[structs.OpaqueWorld], stamp: Reference[structs.Stamp], change: Reference[structs.Change],
        /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Road), ct.POINTER(structs.Change))
def edit_road(
        world: Pointer[structs.OpaqueWorld], road: Reference[structs.Road], change: Reference[structs.Change],
        /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Change))
def edit_undo(world: Pointer[structs.OpaqueWorld], change: Reference[structs.Change], /) -> None:
    """These two fail if there is no such step. A new edit forgets the steps that were undone."""


@exported(structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Change))
def edit_redo(world: Pointer[structs.OpaqueWorld], change: Reference[structs.Change], /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.OpaqueWorld))
def edit_join_last_steps(world: Pointer[structs.OpaqueWorld], /) -> None:
    """Makes one step of the last two, as for the dabs of a stroke."""


# ---- Cameras and light ----


@exported(structs.Status, ct.POINTER(structs.LookAt), ct.POINTER(structs.Camera))
def camera_look_at(look_at: Reference[structs.LookAt], camera: Reference[structs.Camera], /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.Camera), ct.POINTER(structs.DepthRange), ct.POINTER(ct.c_double))
def camera_clip_from_world(
        camera: Reference[structs.Camera], range: Reference[structs.DepthRange], matrix: Reference[ct.c_double],
        /) -> None:
    """16 numbers, column by column, that place a host's objects among the terrain. Clip space has y up, for a viewport
    of negative height. `range` may be null.
    """


@exported(structs.Status, ct.POINTER(structs.Look))
def look_defaults(look: Reference[structs.Look], /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.Look))
def world_get_look(world: Pointer[structs.OpaqueWorld], look: Reference[structs.Look], /) -> None:
    """The look that the world was baked with, or else the defaults, which is also what a null look draws. Its lights
    last as long as the world.
    """


# ---- Drawing ----
# In a library built without graphics, all from here on returns TALUS_ERROR_UNSUPPORTED.


@exported(structs.Status, ct.POINTER(structs.RenderSettings))
def render_settings_defaults(settings: Reference[structs.RenderSettings], /) -> None:
    ...


@exported(
    structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.OffscreenSettings),
    ct.POINTER(structs.RenderSettings), ct.POINTER(ct.POINTER(structs.OpaqueOffscreen)))
def offscreen_create(
        world: Pointer[structs.OpaqueWorld], own: Reference[structs.OffscreenSettings],
        settings: Reference[structs.RenderSettings], offscreen: Pointer[structs.OpaqueOffscreen], /) -> None:
    ...


@exported(None, ct.POINTER(structs.OpaqueOffscreen))
def offscreen_destroy(offscreen: Pointer[structs.OpaqueOffscreen], /) -> None:
    """Waits for the frames that are pending."""


@exported(structs.Status, ct.POINTER(structs.OpaqueOffscreen), ct.POINTER(structs.RenderSettings))
def offscreen_change(
        offscreen: Pointer[structs.OpaqueOffscreen], settings: Reference[structs.RenderSettings], /) -> None:
    """On failure nothing changes."""


@exported(structs.Status, ct.POINTER(structs.OpaqueOffscreen), ct.c_char_p, ct.c_char_p)
def offscreen_set(offscreen: Pointer[structs.OpaqueOffscreen], name: bytes | None, text: bytes | None, /) -> None:
    """Gives any setting of the renderer or the look by its name in docs/reference/settings.md, with a text as its flag
    takes it: "sun" and "120,35". From now on it goes before what the structs say, until a null text takes it back. On
    failure nothing changes.
    """


@exported(structs.Status, ct.POINTER(structs.OpaqueOffscreen), ct.POINTER(structs.Bytes))
def offscreen_pipeline_cache(offscreen: Pointer[structs.OpaqueOffscreen], cache: Reference[structs.Bytes], /) -> None:
    """The pipelines compiled so far. The bytes are good until the next such call, or the offscreen's end."""


@exported(structs.Status, ct.POINTER(structs.OpaqueOffscreen), ct.POINTER(structs.Camera), ct.POINTER(structs.Look))
def offscreen_submit(
        offscreen: Pointer[structs.OpaqueOffscreen], camera: Reference[structs.Camera], look: Reference[structs.Look],
        /) -> None:
    """Starts a frame, and returns while the GPU draws it. Up to three may be pending."""


@exported(
    structs.Status, ct.POINTER(structs.OpaqueOffscreen), ct.POINTER(structs.Picture), ct.POINTER(structs.Statistics))
def offscreen_receive(
        offscreen: Pointer[structs.OpaqueOffscreen], picture: Reference[structs.Picture],
        statistics: Reference[structs.Statistics], /) -> None:
    """Waits for the oldest pending frame. `statistics` may be null."""


@exported(
    structs.Status, ct.POINTER(structs.OpaqueOffscreen), ct.POINTER(structs.Camera), ct.POINTER(structs.Look),
    ct.POINTER(structs.Picture), ct.POINTER(structs.Statistics))
def offscreen_render(
        offscreen: Pointer[structs.OpaqueOffscreen], camera: Reference[structs.Camera], look: Reference[structs.Look],
        picture: Reference[structs.Picture], statistics: Reference[structs.Statistics], /) -> None:
    """Submits a frame and receives that same one. It fails if others are pending."""


# ---- Drawing in a host's Vulkan pass ----
# Talus records into the host's command buffers; it never submits, waits or presents. Submit them, in the order
# recorded, to one queue. Destroy a renderer or a view once its frames have finished, and before the device.


@exported(structs.Status, ct.c_void_p, ct.POINTER(ct.c_uint32))
def vulkan_wanted_features(physical_device: int | None, features: Reference[ct.c_uint32], /) -> None:
    """Those of Talus's features that a VkPhysicalDevice has, for the host to enable."""


@exported(
    structs.Status, ct.POINTER(structs.OpaqueWorld), ct.POINTER(structs.VulkanDevice), ct.POINTER(structs.VulkanPass),
    ct.POINTER(structs.RenderSettings), ct.POINTER(ct.POINTER(structs.OpaqueRenderer)))
def renderer_create(
        world: Pointer[structs.OpaqueWorld], device: Reference[structs.VulkanDevice],
        pass_: Reference[structs.VulkanPass], settings: Reference[structs.RenderSettings],
        renderer: Pointer[structs.OpaqueRenderer], /) -> None:
    ...


@exported(None, ct.POINTER(structs.OpaqueRenderer))
def renderer_destroy(renderer: Pointer[structs.OpaqueRenderer], /) -> None:
    ...


@exported(
    structs.Status, ct.POINTER(structs.OpaqueRenderer), ct.POINTER(structs.VulkanPass),
    ct.POINTER(structs.RenderSettings))
def renderer_change(
        renderer: Pointer[structs.OpaqueRenderer], pass_: Reference[structs.VulkanPass],
        settings: Reference[structs.RenderSettings], /) -> None:
    """Between frames. On failure nothing changes."""


@exported(structs.Status, ct.POINTER(structs.OpaqueRenderer), ct.c_char_p, ct.c_char_p)
def renderer_set(renderer: Pointer[structs.OpaqueRenderer], name: bytes | None, text: bytes | None, /) -> None:
    """As talus_offscreen_set, for the settings of the renderer."""


@exported(structs.Status, ct.POINTER(structs.OpaqueRenderer), ct.POINTER(structs.Bytes))
def renderer_pipeline_cache(renderer: Pointer[structs.OpaqueRenderer], cache: Reference[structs.Bytes], /) -> None:
    """As talus_offscreen_pipeline_cache."""


@exported(structs.Status, ct.POINTER(structs.OpaqueRenderer), ct.POINTER(ct.POINTER(structs.OpaqueView)))
def view_create(renderer: Pointer[structs.OpaqueRenderer], view: Pointer[structs.OpaqueView], /) -> None:
    ...


@exported(None, ct.POINTER(structs.OpaqueView))
def view_destroy(view: Pointer[structs.OpaqueView], /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.OpaqueView), ct.c_char_p, ct.c_char_p)
def view_set(view: Pointer[structs.OpaqueView], name: bytes | None, text: bytes | None, /) -> None:
    """As talus_offscreen_set, for the settings of the look."""


@exported(structs.Status, ct.POINTER(structs.OpaqueView), ct.POINTER(structs.VulkanCaster))
def view_set_caster(view: Pointer[structs.OpaqueView], caster: Reference[structs.VulkanCaster], /) -> None:
    """These three hold for the frames from now on, and null turns them off."""


@exported(structs.Status, ct.POINTER(structs.OpaqueView), ct.POINTER(structs.VulkanShadows))
def view_set_shadows(view: Pointer[structs.OpaqueView], shadows: Reference[structs.VulkanShadows], /) -> None:
    ...


@exported(structs.Status, ct.POINTER(structs.OpaqueView), ct.POINTER(structs.VulkanTargets))
def view_set_targets(view: Pointer[structs.OpaqueView], targets: Reference[structs.VulkanTargets], /) -> None:
    ...


@exported(
    structs.Status, ct.POINTER(structs.OpaqueView), ct.c_void_p, ct.POINTER(structs.Frame), ct.POINTER(structs.Camera),
    ct.POINTER(structs.Look))
def view_prepare(
        view: Pointer[structs.OpaqueView], commands: int | None, frame: Reference[structs.Frame],
        camera: Reference[structs.Camera], look: Reference[structs.Look], /) -> None:
    """Outside the host's pass: uploads tiles and selects patches, with all the barriers that takes. `commands` is a
    VkCommandBuffer. On failure it records nothing.
    """


@exported(structs.Status, ct.POINTER(structs.OpaqueView), ct.c_void_p)
def view_draw(view: Pointer[structs.OpaqueView], commands: int | None, /) -> None:
    """Inside the pass, once for each prepare and in the same frame. It changes the pipeline, descriptor sets, push
    constants, index buffer, viewport and scissor.
    """


@exported(structs.Status, ct.POINTER(structs.OpaqueView), ct.c_uint64, ct.POINTER(structs.Statistics))
def view_get_statistics(
        view: Pointer[structs.OpaqueView], finished_frame: int, statistics: Reference[structs.Statistics], /) -> None:
    """Of the view's latest frame up to `finished_frame`."""
