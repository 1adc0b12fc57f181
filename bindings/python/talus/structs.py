# Generated from talus.h by `./dev bindings`. Change the header, and not this file.
"""The structs and constants of talus.h, whose opening comment has the rules for all of them."""

from __future__ import annotations

import ctypes as ct
import enum

from ._fields import CountedArray, Pointer, Sized, Struct, VectorField


class Status(enum.IntEnum):
    OK = 0
    ERROR_ARGUMENT = 1  # A null pointer, an impossible size or count, or an unknown enum value.
    ERROR_FAILED = 2  # A number out of range, a bad file, a call out of turn, and the rest.
    ERROR_OUT_OF_MEMORY = 3  # In RAM or on the GPU. The call may succeed once some is freed.
    ERROR_DEVICE_LOST = 4  # Destroy all that uses the graphics device, and make it anew.
    ERROR_UNSUPPORTED = 5  # This library lacks those graphics, or is older than the header.


class Voids(enum.IntEnum):
    """What becomes of samples that have no height."""

    AUTOMATIC = 0  # Those that reach the map's edge are holes, and the others are filled.
    FILL = 1  # All are filled from the samples around them. Queries tell `is_filled`.
    HOLE = 2  # Every cell that has one for a corner is a hole.


class Patience(enum.IntEnum):
    """What a query does about a tile that is not in RAM."""

    WAIT = 0
    NONE = 1  # It answers from coarser data with `is_exact` 0. The tile starts to load.


class Outcome(enum.IntEnum):
    HIT = 0
    MISS = 1  # Off the map, in a hole, past the ground, or for a NaN.
    FAILED = 2  # A tile could not be read, or a sweep took over 2^20 steps.
    UNDERGROUND = 3  # Only for a sight line: it crosses no ground, but runs under it, as in a host's cave or tunnel.
    INVALID = 4  # Only for a sight line: an end is no finite number, or both are over 10^12 m away.


class Tool(enum.IntEnum):
    RAISE = 0  # By `height_m`.
    LOWER = 1  # By `height_m`.
    FLATTEN = 2  # Towards `height_m`, or if that is NaN, the ground's at the centre.
    SMOOTH = 3  # Towards the mean of the samples within `reach_cells`.
    PAINT = 4  # With `layer`.
    OPEN_HOLE = 5  # In every cell that has a corner within the radius.
    CLOSE_HOLE = 6


class StampMode(enum.IntEnum):
    ADD = 0
    REPLACE = 1
    HIGHEST = 2
    LOWEST = 3


class Show(enum.IntEnum):
    """As `talus render --show` has them."""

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
    """How patches become pixels."""

    AUTO = 0
    TESSELLATION = 1
    GRID = 2
    COMPUTE = 3


class Shading(enum.IntEnum):
    DEFERRED = 0
    FORWARD = 1  # Slower, but it works with MSAA. Not on the compute path.


class ShadingCost(enum.IntEnum):
    LOW = 0
    MEDIUM = 1
    FULL = 2


class Loading(enum.IntEnum):
    """What a frame does about tiles that are not on the GPU yet."""

    AUTO = 0  # In the background for a renderer, and blocking for an offscreen.
    BACKGROUND = 1  # It draws coarser ground, without cracks, until they arrive.
    BLOCKING = 2


class DepthKind(enum.IntEnum):
    RAY = 0  # From the eye along each pixel's ray, as a range finder measures.
    PLANAR = 1  # Along the view axis, as a depth camera reports.


class GraphicsApi(enum.IntEnum):
    VULKAN = 0
    D3D12 = 1  # TALUS_ERROR_UNSUPPORTED in a library that was built without it.


class Features(enum.IntFlag):
    """Bits for Vulkan's features of these names. Talus needs the first two."""

    DYNAMIC_RENDERING = 1
    SYNCHRONIZATION2 = 2
    TESSELLATION_SHADER = 4
    FILL_MODE_NON_SOLID = 8
    TEXTURE_COMPRESSION_BC = 16
    SAMPLER_ANISOTROPY = 32


class OpaqueWorld(ct.Structure):
    """A terrain that can be queried, edited and drawn. Its surface is the bilinear interpolation of its samples, plus
    any displacement that it was baked with.
    """


class OpaqueCollider(ct.Structure):
    """Triangles for a physics engine, large where the ground is flat. It is a copy, which later edits leave alone."""


class OpaqueOffscreen(ct.Structure):
    """A renderer with a graphics device of its own and no window."""


class OpaqueRenderer(ct.Structure):
    pass


class OpaqueView(ct.Structure):
    """One camera's picture, with its own targets on the GPU."""


class Xz(ct.Array[ct.c_double]):
    """x, z"""

    _type_ = ct.c_double
    _length_ = 2


class Vec3(ct.Array[ct.c_double]):
    """x, y, z"""

    _type_ = ct.c_double
    _length_ = 3


class Quat(ct.Array[ct.c_double]):
    """x, y, z, w"""

    _type_ = ct.c_double
    _length_ = 4


class Region(Struct):
    """Two opposite corners. In those that Talus gives, `from_m` is the north-west one."""

    from_m: VectorField[Xz]
    to_m: VectorField[Xz]

    _fields_ = [("from_m", Xz), ("to_m", Xz)]


class WorldSettings(Sized):
    struct_size: int
    has_origin: int  # Whether `origin_m` takes the place of the file's.
    origin_m: VectorField[Vec3]  # Of the map's north-west corner, at a height of 0.
    cache_bytes: int  # The most that decoded tiles may take in RAM.
    undo_bytes: int  # Beyond it the oldest steps are forgotten. 0 keeps none.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("has_origin", ct.c_int32), ("origin_m", Vec3), ("cache_bytes", ct.c_uint64),
        ("undo_bytes", ct.c_uint64)]


class Heightmap(Sized):
    """Sample (column i, row j) stands at x = i * spacing_m.x, z = j * spacing_m.z."""

    struct_size: int
    width: int  # Samples in a row, from 2.
    height: int  # Rows, from 2.
    spacing_m: VectorField[Xz]
    heights_m: Pointer[ct.c_float]  # Row by row from the north, kept to half a millimetre. A NaN is a void.
    voids: int  # `Voids`.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("width", ct.c_int32), ("height", ct.c_int32), ("_padding", ct.c_int32),
        ("spacing_m", Xz), ("heights_m", ct.POINTER(ct.c_float)), ("voids", ct.c_int32), ("_end_padding", ct.c_int32)]


class Mountains(Sized):
    struct_size: int
    samples: int  # Along each side.
    spacing_m: float
    seed: int

    _fields_ = [
        ("struct_size", ct.c_uint32), ("samples", ct.c_int32), ("spacing_m", ct.c_double), ("seed", ct.c_uint32),
        ("_padding", ct.c_int32)]


class WorldInfo(Sized):
    struct_size: int
    width: int  # In samples.
    height: int  # In samples.
    has_holes: int
    spacing_m: VectorField[Xz]
    origin_m: VectorField[Vec3]
    min_m: float  # Of the samples, above the origin.
    max_m: float  # Of the samples, above the origin.
    revision: int  # Rises with each edit, undo and redo.
    undo_count: int
    redo_count: int
    cached_bytes: int
    hole_count: int  # Samples that make holes.
    filled_count: int  # The others whose heights were made up to fill voids.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("width", ct.c_int32), ("height", ct.c_int32), ("has_holes", ct.c_int32),
        ("spacing_m", Xz), ("origin_m", Vec3), ("min_m", ct.c_double), ("max_m", ct.c_double),
        ("revision", ct.c_uint64), ("undo_count", ct.c_int32), ("redo_count", ct.c_int32),
        ("cached_bytes", ct.c_uint64), ("hole_count", ct.c_uint64), ("filled_count", ct.c_uint64)]


class GroundHeight(Struct):
    height_m: float
    outcome: int  # `Outcome`.
    is_exact: int
    is_filled: int  # The height was made up to fill a void. Coarser data cannot tell, and gives 0.

    _fields_ = [
        ("height_m", ct.c_double), ("outcome", ct.c_uint8), ("is_exact", ct.c_uint8), ("is_filled", ct.c_uint8),
        ("_padding", ct.c_uint8 * 5)]


class GroundPoint(Struct):
    height_m: float
    outcome: int  # `Outcome`.
    is_exact: int
    is_filled: int
    normal: VectorField[Vec3]
    layer: int  # The strongest, or -1 if not exact. The built-in materials are plants 0, rock 1 and snow 2.

    _fields_ = [
        ("height_m", ct.c_double), ("outcome", ct.c_uint8), ("is_exact", ct.c_uint8), ("is_filled", ct.c_uint8),
        ("_padding", ct.c_uint8 * 5), ("normal", Vec3), ("layer", ct.c_int32), ("_end_padding", ct.c_int32)]


class Ray(Struct):
    origin_m: VectorField[Vec3]
    direction: VectorField[Vec3]  # Of any length but 0.
    max_distance_m: float  # May be infinite.

    _fields_ = [("origin_m", Vec3), ("direction", Vec3), ("max_distance_m", ct.c_double)]


class RayHit(Struct):
    distance_m: float
    point_m: VectorField[Vec3]
    normal: VectorField[Vec3]  # The surface's, so it points up even for a hit from below.
    outcome: int  # `Outcome`.
    is_exact: int
    is_from_below: int
    is_invalid: int  # A miss that says nothing of the ground.

    _fields_ = [
        ("distance_m", ct.c_double), ("point_m", Vec3), ("normal", Vec3), ("outcome", ct.c_uint8),
        ("is_exact", ct.c_uint8), ("is_from_below", ct.c_uint8), ("is_invalid", ct.c_uint8),
        ("_padding", ct.c_uint8 * 4)]


class SightLine(Struct):
    """Its first and last millimetre do not count, so that an end may lie on the ground."""

    from_m: VectorField[Vec3]
    to_m: VectorField[Vec3]

    _fields_ = [("from_m", Vec3), ("to_m", Vec3)]


class Sight(Struct):
    outcome: int  # `Outcome`. A hit if the ground is in the way. Only a miss is clear.
    is_exact: int

    _fields_ = [("outcome", ct.c_uint8), ("is_exact", ct.c_uint8)]


class Sweep(Struct):
    path: Ray  # Of the sphere's centre. A distance of 0 only tests for overlap.
    radius_m: float  # Up to 1,000 km; more is invalid.

    _fields_ = [("path", Ray), ("radius_m", ct.c_double)]


class SweepHit(Struct):
    distance_m: float  # How far the centre gets.
    overlap_m: float  # For a sphere that starts in the surface: how deep.
    contact_m: VectorField[Vec3]
    normal: VectorField[Vec3]  # From the contact towards the centre.
    outcome: int  # `Outcome`.
    is_exact: int
    is_invalid: int  # A miss that says nothing of the ground.

    _fields_ = [
        ("distance_m", ct.c_double), ("overlap_m", ct.c_double), ("contact_m", Vec3), ("normal", Vec3),
        ("outcome", ct.c_uint8), ("is_exact", ct.c_uint8), ("is_invalid", ct.c_uint8), ("_padding", ct.c_uint8 * 5)]


class Mesh(Sized):
    """The arrays are good until the collider is destroyed."""

    struct_size: int
    vertex_count: int
    triangle_count: int
    vertices_m: Pointer[ct.c_float]  # x, y and z, from `origin_m`.
    indices: Pointer[ct.c_uint32]  # Three for each triangle, anticlockwise from above.
    origin_m: VectorField[Vec3]
    error_m: float  # A bound, within the one asked for.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("vertex_count", ct.c_uint32), ("triangle_count", ct.c_uint32),
        ("_padding", ct.c_int32), ("vertices_m", ct.POINTER(ct.c_float)), ("indices", ct.POINTER(ct.c_uint32)),
        ("origin_m", Vec3), ("error_m", ct.c_double)]


class Change(Sized):
    struct_size: int
    has_region: int  # False if nothing changed. Such an edit makes no step to undo.
    region: Region  # Holds all that changed.
    revision: int

    _fields_ = [("struct_size", ct.c_uint32), ("has_region", ct.c_int32), ("region", Region), ("revision", ct.c_uint64)]


class Crater(Sized):
    """A bowl whose centre drops by `depth_m`, with the crest of its rim at `radius_m`. Nothing changes beyond twice
    that.
    """

    struct_size: int
    centre_m: VectorField[Xz]
    radius_m: float
    depth_m: float
    rim: float  # Its height, as a fraction of the depth.
    scorch: float  # A fraction.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("_padding", ct.c_int32), ("centre_m", Xz), ("radius_m", ct.c_double),
        ("depth_m", ct.c_double), ("rim", ct.c_double), ("scorch", ct.c_double)]


class Brush(Sized):
    struct_size: int
    tool: int  # `Tool`.
    centre_m: VectorField[Xz]
    radius_m: float
    softness: float  # The outer fraction of the radius, over which it fades out.
    height_m: float  # NaN by default, which raising and lowering refuse.
    strength: float  # The fraction of the way that it flattens, smooths or paints.
    reach_cells: int  # From 1 to 64.
    layer: int
    layer_name: bytes | None  # Unless it is null or empty, it chooses the layer instead.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("tool", ct.c_int32), ("centre_m", Xz), ("radius_m", ct.c_double),
        ("softness", ct.c_double), ("height_m", ct.c_double), ("strength", ct.c_double), ("reach_cells", ct.c_int32),
        ("layer", ct.c_int32), ("layer_name", ct.c_char_p)]


class Stamp(Sized):
    """A heightmap, laid on the ground as a rectangle with its corner samples at the corners."""

    struct_size: int
    mode: int  # `StampMode`.
    width: int  # In samples, from 2.
    height: int  # In samples, from 2.
    heights_m: Pointer[ct.c_float]  # Row by row. Beside a NaN the ground stays as it is.
    centre_m: VectorField[Xz]
    extent_m: VectorField[Xz]  # Along its rows, and across them.
    softness: float  # The fraction of the way to its centre over which its edges fade.
    along: VectorField[Xz]  # The direction of its rows; zero for east.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("mode", ct.c_int32), ("width", ct.c_int32), ("height", ct.c_int32),
        ("heights_m", ct.POINTER(ct.c_float)), ("centre_m", Xz), ("extent_m", Xz), ("softness", ct.c_double),
        ("along", Xz)]


class Road(Sized):
    """A bed that is level from side to side, along a smooth curve through the points."""

    struct_size: int
    points_m = CountedArray(Vec3, "_points_m", "_point_count")  # From 2 to 4,096. A NaN height stands for the ground's.
    width_m: float
    shoulder_m: float  # On each side, over which it blends into the ground.
    paints: int  # The bed, with `layer`.
    layer: int
    layer_name: bytes | None  # As for a brush. It paints without `paints`.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("_point_count", ct.c_uint32), ("_points_m", ct.POINTER(Vec3)),
        ("width_m", ct.c_double), ("shoulder_m", ct.c_double), ("paints", ct.c_int32), ("layer", ct.c_int32),
        ("layer_name", ct.c_char_p)]


class Camera(Sized):
    """A pinhole camera. Unrotated, it looks along -Z with +X to its right and +Y up."""

    struct_size: int
    width_px: int
    height_px: int
    eye_m: VectorField[Vec3]
    world_from_view: VectorField[Quat]
    focal_x_px: float
    focal_y_px: float
    centre_x_px: float  # From the top left corner; the first pixel's centre is at 0.5, 0.5.
    centre_y_px: float  # From the top left corner; the first pixel's centre is at 0.5, 0.5.
    near_m: float

    _fields_ = [
        ("struct_size", ct.c_uint32), ("width_px", ct.c_int32), ("height_px", ct.c_int32), ("_padding", ct.c_int32),
        ("eye_m", Vec3), ("world_from_view", Quat), ("focal_x_px", ct.c_double), ("focal_y_px", ct.c_double),
        ("centre_x_px", ct.c_double), ("centre_y_px", ct.c_double), ("near_m", ct.c_double)]


class LookAt(Sized):
    struct_size: int
    width_px: int
    height_px: int
    eye_m: VectorField[Vec3]
    target_m: VectorField[Vec3]
    fov_degrees: float  # Vertical, from 1 to 170.
    up: VectorField[Vec3]  # Zero for +Y, or for north in a camera that looks straight down or up.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("width_px", ct.c_int32), ("height_px", ct.c_int32), ("_padding", ct.c_int32),
        ("eye_m", Vec3), ("target_m", Vec3), ("fov_degrees", ct.c_double), ("up", Vec3)]


class DepthRange(Struct):
    """How a host's depth buffer runs. All zeros are reversed depth with no far plane."""

    is_ordinary: int  # From 0 at the near plane to 1 at the far one.
    far_m: float  # Along the view axis; 0 for none.

    _fields_ = [("is_ordinary", ct.c_int32), ("_padding", ct.c_int32), ("far_m", ct.c_double)]


class Light(Struct):
    position_m: VectorField[Vec3]
    color: VectorField[Vec3]  # Linear red, green and blue, from 0 to 1.
    intensity: float  # At 1, a metre away it is as bright as a high sun.
    range_m: float

    _fields_ = [("position_m", Vec3), ("color", Vec3), ("intensity", ct.c_double), ("range_m", ct.c_double)]


class Look(Sized):
    """A setting that has no field here is as in the world's own look, unless it is set by name."""

    struct_size: int
    show: int  # `Show`.
    sun_azimuth_degrees: float  # Clockwise from north.
    sun_elevation_degrees: float
    sky: int  # A host that has its own turns these off.
    haze: int  # A host that has its own turns these off.
    tone_map: int  # A host that has its own turns these off.
    shadows: int
    ambient_occlusion: int
    lights = CountedArray(Light, "_lights", "_light_count")  # Up to 32. May be null if there are none.
    haze_scale: float
    exposure_stops: float
    fog_density_per_m: float  # The fraction of light lost in a metre, at every height.
    # More fog has this density at `fog_base_m`, and thins by a factor of e with each `fog_thickness_m` above.
    valley_fog_density_per_m: float
    fog_base_m: float
    fog_thickness_m: float
    fog_color: VectorField[Vec3]

    _fields_ = [
        ("struct_size", ct.c_uint32), ("show", ct.c_int32), ("sun_azimuth_degrees", ct.c_double),
        ("sun_elevation_degrees", ct.c_double), ("sky", ct.c_int32), ("haze", ct.c_int32), ("tone_map", ct.c_int32),
        ("shadows", ct.c_int32), ("ambient_occlusion", ct.c_int32), ("_light_count", ct.c_uint32),
        ("_lights", ct.POINTER(Light)), ("haze_scale", ct.c_double), ("exposure_stops", ct.c_double),
        ("fog_density_per_m", ct.c_double), ("valley_fog_density_per_m", ct.c_double), ("fog_base_m", ct.c_double),
        ("fog_thickness_m", ct.c_double), ("fog_color", Vec3)]


class RenderSettings(Sized):
    struct_size: int
    path: int  # `Path`.
    pixel_error: float  # How far the picture may be from the surface: from 0.1 to 1,000.
    # For tiles on the GPU, from 8 MB. The world's `cache_bytes` caps it, down to that least. It alone cannot change
    # later.
    memory_bytes: int
    max_triangles: int  # 0 for no cap, or else at least 1,000.
    shading: int  # `Shading`.
    shading_cost: int  # `ShadingCost`.
    loading: int  # `Loading`.
    max_uploads_per_frame: int  # Tiles, when loading in the background.
    samples: int  # For MSAA: 1, 2, 4 or 8.
    fxaa: int  # Needs deferred shading.
    morph: int  # New vertices blend in, so that nothing pops.
    occlusion_culling: int

    _fields_ = [
        ("struct_size", ct.c_uint32), ("path", ct.c_int32), ("pixel_error", ct.c_double), ("memory_bytes", ct.c_uint64),
        ("max_triangles", ct.c_uint64), ("shading", ct.c_int32), ("shading_cost", ct.c_int32), ("loading", ct.c_int32),
        ("max_uploads_per_frame", ct.c_int32), ("samples", ct.c_int32), ("fxaa", ct.c_int32), ("morph", ct.c_int32),
        ("occlusion_culling", ct.c_int32)]


class Statistics(Sized):
    struct_size: int
    path: int  # `Path`. The one that drew.
    frame: int  # 0, like all else, if none has finished.
    triangles: int
    gpu_bytes: int
    cpu_ms: float
    gpu_ms: float
    selected_error_px: float  # The requested error, or more if it was relaxed to fit.
    bound_met: int  # False if it was, if tiles are missing, or if the eye is underground.
    draw_calls: int
    tiles: int
    uploaded_tiles: int
    missing_tiles: int
    failed_tiles: int  # Those of them whose last read failed.
    is_eye_underground: int  # The frame is drawn, but nothing is promised of it.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("path", ct.c_int32), ("frame", ct.c_uint64), ("triangles", ct.c_uint64),
        ("gpu_bytes", ct.c_uint64), ("cpu_ms", ct.c_double), ("gpu_ms", ct.c_double),
        ("selected_error_px", ct.c_double), ("bound_met", ct.c_int32), ("draw_calls", ct.c_int32),
        ("tiles", ct.c_int32), ("uploaded_tiles", ct.c_int32), ("missing_tiles", ct.c_int32),
        ("failed_tiles", ct.c_int32), ("is_eye_underground", ct.c_int32), ("_padding", ct.c_int32)]


class Bytes(Struct):
    data: int | None
    size: int

    _fields_ = [("data", ct.c_void_p), ("size", ct.c_size_t)]


class OffscreenSettings(Sized):
    """All zeros are the defaults."""

    struct_size: int
    depth_kind: int  # `DepthKind`.
    device: bytes | None  # An index or part of a name, as `talus doctor` lists them; null for the best.
    api: int  # `GraphicsApi`.
    pipeline_cache: Bytes  # From talus_offscreen_pipeline_cache in an earlier run. Bad bytes are ignored.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("depth_kind", ct.c_int32), ("device", ct.c_char_p), ("api", ct.c_int32),
        ("_padding", ct.c_int32), ("pipeline_cache", Bytes)]


class Picture(Sized):
    """Rows run from the top. The arrays are the offscreen's, and good until it is next asked for a picture."""

    struct_size: int
    width_px: int
    height_px: int
    color: Pointer[ct.c_uint8]  # Red, green, blue and alpha, in sRGB.
    distance_m: Pointer[ct.c_float]  # 0 where nothing is drawn. Null with MSAA.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("width_px", ct.c_int32), ("height_px", ct.c_int32), ("_padding", ct.c_int32),
        ("color", ct.POINTER(ct.c_uint8)), ("distance_m", ct.POINTER(ct.c_float))]


class VulkanDevice(Sized):
    struct_size: int
    queue_family: int  # It must do graphics and compute.
    physical_device: int | None  # A VkPhysicalDevice.
    device: int | None  # A VkDevice, of Vulkan 1.3.
    enabled: int  # `Features`.
    debug_labels: int  # Whether the instance has VK_EXT_debug_utils enabled.
    pipeline_cache: Bytes  # From talus_renderer_pipeline_cache in an earlier run. Bad bytes are ignored.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("queue_family", ct.c_uint32), ("physical_device", ct.c_void_p),
        ("device", ct.c_void_p), ("enabled", ct.c_uint32), ("debug_labels", ct.c_int32), ("pipeline_cache", Bytes)]


class VulkanPass(Sized):
    """The host's pass, with one colour attachment and no multiview. Talus writes linear colour."""

    struct_size: int
    color_format: int  # Each a VkFormat, and 0 if there is none.
    depth_format: int  # Each a VkFormat, and 0 if there is none.
    stencil_format: int  # Each a VkFormat, and 0 if there is none.
    depth_range: DepthRange
    render_pass: int  # A VkRenderPass that outlives the renderer, or 0 for dynamic rendering.
    subpass: int
    # The VkFormat of the colour in any talus_vulkan_targets, and 0 if there are none: RGBA8 or BGRA8, plain or sRGB;
    # A2B10G10R10; B10G11R11; or RGBA16F.
    target_format: int

    _fields_ = [
        ("struct_size", ct.c_uint32), ("color_format", ct.c_int32), ("depth_format", ct.c_int32),
        ("stencil_format", ct.c_int32), ("depth_range", DepthRange), ("render_pass", ct.c_uint64),
        ("subpass", ct.c_uint32), ("_padding", ct.c_int32), ("target_format", ct.c_int32), ("_end_padding", ct.c_int32)]


class VulkanTargets(Sized):
    """The host's own images, which talus_view_prepare then fills, so that the view needs no talus_view_draw. It takes
    deferred shading. Every pixel is overwritten, so draw your own objects afterwards. Each has one sample and is at
    least as large as the picture. Talus records no barrier for them: compute shaders write the first two in
    VK_IMAGE_LAYOUT_GENERAL, and a copy writes the third in VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL.
    """

    struct_size: int
    color: int  # A 2D VkImageView with storage usage. For an sRGB format, give the UNORM view.
    depth: int  # 0, or the same of one 32-bit float a pixel.
    # 0, or a VkImage in the pass's depth format: 32-bit floats, or those or 24 bits beside a stencil.
    depth_buffer: int

    _fields_ = [
        ("struct_size", ct.c_uint32), ("_padding", ct.c_int32), ("color", ct.c_uint64), ("depth", ct.c_uint64),
        ("depth_buffer", ct.c_uint64)]


class VulkanCaster(Sized):
    """A pass that draws only depth, into one of the host's shadow maps. The view's camera then sets the detail, but all
    that is within the light's sides is drawn.
    """

    struct_size: int
    depth_format: int  # A VkFormat.
    width_px: int
    height_px: int
    clip_from_world: VectorField[ct.Array[ct.c_double]]  # The light's, in the form of a camera's.
    pixel_error: float  # As the camera would see it. About 4 is enough.
    has_ordinary_depth: int
    subpass: int
    render_pass: int  # As in talus_vulkan_pass.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("depth_format", ct.c_int32), ("width_px", ct.c_int32), ("height_px", ct.c_int32),
        ("clip_from_world", ct.c_double * 16), ("pixel_error", ct.c_double), ("has_ordinary_depth", ct.c_int32),
        ("subpass", ct.c_uint32), ("render_pass", ct.c_uint64)]


class VulkanShadows(Sized):
    """The host's shadow maps of the sun, which darken the terrain."""

    struct_size: int
    map_count: int  # Up to 4, the finest first.
    depths: int  # A VkImageView of a 2D array. If its image is destroyed, take a new view.
    clip_from_world: Pointer[ct.c_double]  # 16 numbers for each map.
    layout: int  # The VkImageLayout that it has whenever the view's commands run.
    has_ordinary_depth: int
    normal_offset_m: float  # If the terrain is in the maps too, give about a texel.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("map_count", ct.c_uint32), ("depths", ct.c_uint64),
        ("clip_from_world", ct.POINTER(ct.c_double)), ("layout", ct.c_int32), ("has_ordinary_depth", ct.c_int32),
        ("normal_offset_m", ct.c_double)]


class Frame(Sized):
    """The host counts its frames from 1. Talus reuses what a frame used once that has finished on the GPU."""

    struct_size: int
    current: int
    finished: int  # Every frame up to this one is done.
    jitter_x_px: float  # For TAA: to the right and down, by up to half a pixel.
    jitter_y_px: float  # For TAA: to the right and down, by up to half a pixel.

    _fields_ = [
        ("struct_size", ct.c_uint32), ("_padding", ct.c_int32), ("current", ct.c_uint64), ("finished", ct.c_uint64),
        ("jitter_x_px", ct.c_double), ("jitter_y_px", ct.c_double)]
