// Talus for C99, and for any language that can call it. docs/guides/bindings.md has examples.
//
// Space     Metres. Y is up, X is east and Z is south, which is right-handed.
// Errors    A call that can fail returns a talus_status. No exception leaves the library. A create call that
//           fails gives a null handle.
// Pointers  None may be null unless its comment says so, and none is kept after the call. Null settings
//           stand for the defaults, and a null look for the world's own. Text is UTF-8.
// Structs   Set `struct_size` to the struct's sizeof, also where Talus fills it. Less than in the first
//           release is refused. Fields added since take their defaults in a struct that lacks them. Those
//           that the library lacks are filled with zeros, and are refused as unsupported unless they are
//           zero. Structs without a size keep their size and their fields.
// Handles   Destroy them in any order, once no other call is using them. Destroying null does nothing.
//           They do not survive a fork. The child gets errors from a world, and must leave the others alone.
// Threads   Any number may use a world or a collider at once. One at a time may use an offscreen, or a
//           renderer and its views.
//
// `./dev bindings` writes Python's and C#'s declarations from this file, with its `///` comments.
#ifndef TALUS_TALUS_H
#define TALUS_TALUS_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TALUS_C_EXPORTS)
#define TALUS_API __declspec(dllexport)
#elif defined(_WIN32)
#define TALUS_API __declspec(dllimport)
#else
#define TALUS_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basics ----

typedef int32_t talus_status;
enum {
    TALUS_OK = 0,
    TALUS_ERROR_ARGUMENT = 1,  ///< A null pointer, an impossible size or count, or an unknown enum value.
    TALUS_ERROR_FAILED = 2,    ///< A number out of range, a bad file, a call out of turn, and the rest.
    TALUS_ERROR_OUT_OF_MEMORY = 3,  ///< In RAM or on the GPU. The call may succeed once some is freed.
    TALUS_ERROR_DEVICE_LOST = 4,    ///< Destroy all that uses the graphics device, and make it anew.
    TALUS_ERROR_UNSUPPORTED = 5     ///< This library lacks those graphics, or is older than the header.
};

/// One line on this thread's latest failure, good until its next one. Empty if there has been none.
TALUS_API const char* talus_error_message(void);
/// The library's, such as "0.1.0".
TALUS_API const char* talus_version(void);

/// 0 is false, and all else is true.
typedef int32_t talus_bool;

typedef struct talus_xz {
    double x, z;
} talus_xz;

typedef struct talus_vec3 {
    double x, y, z;
} talus_vec3;

typedef struct talus_quat {
    double x, y, z, w;
} talus_quat;

/// Two opposite corners. In those that Talus gives, `from_m` is the north-west one.
typedef struct talus_region {
    talus_xz from_m, to_m;
} talus_region;

// ---- Worlds ----

/// A terrain that can be queried, edited and drawn. Its surface is the bilinear interpolation of its samples,
/// plus any displacement that it was baked with.
typedef struct talus_world talus_world;

typedef struct talus_world_settings {
    uint32_t struct_size;
    talus_bool has_origin;  ///< Whether `origin_m` takes the place of the file's.
    talus_vec3 origin_m;    ///< Of the map's north-west corner, at a height of 0.
    uint64_t cache_bytes;   ///< The most that decoded tiles may take in RAM.
    uint64_t undo_bytes;    ///< Beyond it the oldest steps are forgotten. 0 keeps none.
} talus_world_settings;

/// What becomes of samples that have no height.
typedef int32_t talus_voids;
enum {
    TALUS_VOIDS_AUTOMATIC = 0,  ///< Those that reach the map's edge are holes, and the others are filled.
    TALUS_VOIDS_FILL = 1,       ///< All are filled from the samples around them. Queries tell `is_filled`.
    TALUS_VOIDS_HOLE = 2        ///< Every cell that has one for a corner is a hole.
};

/// Sample (column i, row j) stands at x = i * spacing_m.x, z = j * spacing_m.z.
typedef struct talus_heightmap {
    uint32_t struct_size;
    int32_t width;   ///< Samples in a row, from 2.
    int32_t height;  ///< Rows, from 2.
    int32_t padding;
    talus_xz spacing_m;
    /// Row by row from the north, kept to half a millimetre. A NaN is a void.
    const float* heights_m;
    talus_voids voids;
    int32_t end_padding;
} talus_heightmap;

typedef struct talus_mountains {
    uint32_t struct_size;
    int32_t samples;  ///< Along each side.
    double spacing_m;
    uint32_t seed;
    int32_t padding;
} talus_mountains;

typedef struct talus_world_info {
    uint32_t struct_size;
    int32_t width, height;  ///< In samples.
    talus_bool has_holes;
    talus_xz spacing_m;
    talus_vec3 origin_m;
    double min_m, max_m;  ///< Of the samples, above the origin.
    uint64_t revision;    ///< Rises with each edit, undo and redo.
    int32_t undo_count, redo_count;
    uint64_t cached_bytes;
    uint64_t hole_count;    ///< Samples that make holes.
    uint64_t filled_count;  ///< The others whose heights were made up to fill voids.
} talus_world_info;

TALUS_API talus_status talus_world_settings_defaults(talus_world_settings* settings);

/// Opens a `.talus` file. Tiles are read, and checked, when first needed.
TALUS_API talus_status talus_world_open(const char* path, const talus_world_settings* settings,
                                        talus_world** world);
/// The same from a copy of a file's bytes, as for an asset in an engine's archive.
TALUS_API talus_status talus_world_open_memory(const void* bytes, size_t size_bytes,
                                               const talus_world_settings* settings, talus_world** world);
TALUS_API talus_status talus_world_from_heights(const talus_heightmap* map,
                                                const talus_world_settings* settings, talus_world** world);
/// The same mountains as `talus generate` makes, and with null its default ones.
TALUS_API talus_status talus_world_generate(const talus_mountains* mountains,
                                            const talus_world_settings* settings, talus_world** world);
TALUS_API void talus_world_destroy(talus_world* world);

/// Writes a `.talus` file, with the edits. On failure an older file of that name is untouched.
TALUS_API talus_status talus_world_save(const talus_world* world, const char* path);
TALUS_API talus_status talus_world_get_info(const talus_world* world, talus_world_info* info);

// ---- Queries ----
//
// Each answers `count` questions, all from one revision of the world, straight into the caller's array. With
// a count of 0 the arrays may be null. If some outcomes are TALUS_OUTCOME_FAILED, the status is
// TALUS_ERROR_FAILED and the other answers hold. A ray or a sweep that makes no sense gives a miss with
// `is_invalid`: one with a NaN, no direction, or a negative `max_distance_m` or `radius_m`.

/// What a query does about a tile that is not in RAM.
typedef int32_t talus_patience;
enum {
    TALUS_PATIENCE_WAIT = 0,
    TALUS_PATIENCE_NONE = 1  ///< It answers from coarser data with `is_exact` 0. The tile starts to load.
};

typedef uint8_t talus_outcome;
enum {
    TALUS_OUTCOME_HIT = 0,
    TALUS_OUTCOME_MISS = 1,    ///< Off the map, in a hole, past the ground, or for a NaN.
    TALUS_OUTCOME_FAILED = 2,  ///< A tile could not be read, or a sweep took over 2^20 steps.
    /// Only for a sight line: it crosses no ground, but runs under it, as in a host's cave or tunnel.
    TALUS_OUTCOME_UNDERGROUND = 3,
    /// Only for a sight line: an end is no finite number, or both are over 10^12 m away.
    TALUS_OUTCOME_INVALID = 4
};

typedef struct talus_ground_height {
    double height_m;
    talus_outcome outcome;
    uint8_t is_exact;
    uint8_t is_filled;  ///< The height was made up to fill a void. Coarser data cannot tell, and gives 0.
    uint8_t padding[5];
} talus_ground_height;

typedef struct talus_ground_point {
    double height_m;
    talus_outcome outcome;
    uint8_t is_exact;
    uint8_t is_filled;
    uint8_t padding[5];
    talus_vec3 normal;
    /// The strongest, or -1 if not exact. The built-in materials are plants 0, rock 1 and snow 2.
    int32_t layer;
    int32_t end_padding;
} talus_ground_point;

typedef struct talus_ray {
    talus_vec3 origin_m;
    talus_vec3 direction;   ///< Of any length but 0.
    double max_distance_m;  ///< May be infinite.
} talus_ray;

typedef struct talus_ray_hit {
    double distance_m;
    talus_vec3 point_m;
    talus_vec3 normal;  ///< The surface's, so it points up even for a hit from below.
    talus_outcome outcome;
    uint8_t is_exact;
    uint8_t is_from_below;
    uint8_t is_invalid;  ///< A miss that says nothing of the ground.
    uint8_t padding[4];
} talus_ray_hit;

/// Its first and last millimetre do not count, so that an end may lie on the ground.
typedef struct talus_sight_line {
    talus_vec3 from_m, to_m;
} talus_sight_line;

typedef struct talus_sight {
    talus_outcome outcome;  ///< A hit if the ground is in the way. Only a miss is clear.
    uint8_t is_exact;
} talus_sight;

typedef struct talus_sweep {
    talus_ray path;   ///< Of the sphere's centre. A distance of 0 only tests for overlap.
    double radius_m;  ///< Up to 1,000 km; more is invalid.
} talus_sweep;

typedef struct talus_sweep_hit {
    double distance_m;  ///< How far the centre gets.
    double overlap_m;   ///< For a sphere that starts in the surface: how deep.
    talus_vec3 contact_m;
    talus_vec3 normal;  ///< From the contact towards the centre.
    talus_outcome outcome;
    uint8_t is_exact;
    uint8_t is_invalid;  ///< A miss that says nothing of the ground.
    uint8_t padding[5];
} talus_sweep_hit;

TALUS_API talus_status talus_query_heights(const talus_world* world, const talus_xz* positions_m,
                                           size_t count, talus_patience patience,
                                           talus_ground_height* answers);
TALUS_API talus_status talus_query_points(const talus_world* world, const talus_xz* positions_m, size_t count,
                                          talus_patience patience, talus_ground_point* answers);
TALUS_API talus_status talus_query_rays(const talus_world* world, const talus_ray* rays, size_t count,
                                        talus_patience patience, talus_ray_hit* answers);
TALUS_API talus_status talus_query_sight(const talus_world* world, const talus_sight_line* lines,
                                         size_t count, talus_patience patience, talus_sight* answers);
TALUS_API talus_status talus_query_sweeps(const talus_world* world, const talus_sweep* sweeps, size_t count,
                                          talus_patience patience, talus_sweep_hit* answers);

/// Triangles for a physics engine, large where the ground is flat. It is a copy, which later edits leave
/// alone.
typedef struct talus_collider talus_collider;

/// The arrays are good until the collider is destroyed.
typedef struct talus_mesh {
    uint32_t struct_size;
    uint32_t vertex_count, triangle_count;
    int32_t padding;
    const float* vertices_m;  ///< x, y and z, from `origin_m`.
    const uint32_t* indices;  ///< Three for each triangle, anticlockwise from above.
    talus_vec3 origin_m;
    double error_m;  ///< A bound, within the one asked for.
} talus_mesh;

/// The region grows to whole cells, up to 4,096 a side. The error is up or down from the surface, from 1 mm.
TALUS_API talus_status talus_collider_create(const talus_world* world, const talus_region* region,
                                             double max_error_m, talus_collider** collider);
TALUS_API talus_status talus_collider_get_mesh(const talus_collider* collider, talus_mesh* mesh);
TALUS_API void talus_collider_destroy(talus_collider* collider);

// ---- Edits ----
//
// Queries and pictures follow them at once, and never wait for one. An edit gives the same samples on every
// machine. On failure nothing changes. `change` may be null. Fractions run from 0 to 1.

typedef struct talus_change {
    uint32_t struct_size;
    talus_bool has_region;  ///< False if nothing changed. Such an edit makes no step to undo.
    talus_region region;    ///< Holds all that changed.
    uint64_t revision;
} talus_change;

/// A bowl whose centre drops by `depth_m`, with the crest of its rim at `radius_m`. Nothing changes beyond
/// twice that.
typedef struct talus_crater {
    uint32_t struct_size;
    int32_t padding;
    talus_xz centre_m;
    double radius_m, depth_m;
    double rim;     ///< Its height, as a fraction of the depth.
    double scorch;  ///< A fraction.
} talus_crater;

typedef int32_t talus_tool;
enum {
    TALUS_TOOL_RAISE = 0,      ///< By `height_m`.
    TALUS_TOOL_LOWER = 1,      ///< By `height_m`.
    TALUS_TOOL_FLATTEN = 2,    ///< Towards `height_m`, or if that is NaN, the ground's at the centre.
    TALUS_TOOL_SMOOTH = 3,     ///< Towards the mean of the samples within `reach_cells`.
    TALUS_TOOL_PAINT = 4,      ///< With `layer`.
    TALUS_TOOL_OPEN_HOLE = 5,  ///< In every cell that has a corner within the radius.
    TALUS_TOOL_CLOSE_HOLE = 6
};

typedef struct talus_brush {
    uint32_t struct_size;
    talus_tool tool;
    talus_xz centre_m;
    double radius_m;
    double softness;      ///< The outer fraction of the radius, over which it fades out.
    double height_m;      ///< NaN by default, which raising and lowering refuse.
    double strength;      ///< The fraction of the way that it flattens, smooths or paints.
    int32_t reach_cells;  ///< From 1 to 64.
    int32_t layer;
    const char* layer_name;  ///< Unless it is null or empty, it chooses the layer instead.
} talus_brush;

typedef int32_t talus_stamp_mode;
enum {
    TALUS_STAMP_MODE_ADD = 0,
    TALUS_STAMP_MODE_REPLACE = 1,
    TALUS_STAMP_MODE_HIGHEST = 2,
    TALUS_STAMP_MODE_LOWEST = 3
};

/// A heightmap, laid on the ground as a rectangle with its corner samples at the corners.
typedef struct talus_stamp {
    uint32_t struct_size;
    talus_stamp_mode mode;
    int32_t width, height;   ///< In samples, from 2.
    const float* heights_m;  ///< Row by row. Beside a NaN the ground stays as it is.
    talus_xz centre_m;
    talus_xz extent_m;  ///< Along its rows, and across them.
    double softness;    ///< The fraction of the way to its centre over which its edges fade.
    talus_xz along;     ///< The direction of its rows; zero for east.
} talus_stamp;

/// A bed that is level from side to side, along a smooth curve through the points.
typedef struct talus_road {
    uint32_t struct_size;
    uint32_t point_count;        ///< From 2 to 4,096.
    const talus_vec3* points_m;  ///< A NaN height stands for the ground's.
    double width_m;
    double shoulder_m;  ///< On each side, over which it blends into the ground.
    talus_bool paints;  ///< The bed, with `layer`.
    int32_t layer;
    const char* layer_name;  ///< As for a brush. It paints without `paints`.
} talus_road;

TALUS_API talus_status talus_crater_defaults(talus_crater* crater);
TALUS_API talus_status talus_brush_defaults(talus_brush* brush);

TALUS_API talus_status talus_edit_crater(talus_world* world, const talus_crater* crater,
                                         talus_change* change);
TALUS_API talus_status talus_edit_brush(talus_world* world, const talus_brush* brush, talus_change* change);
TALUS_API talus_status talus_edit_stamp(talus_world* world, const talus_stamp* stamp, talus_change* change);
TALUS_API talus_status talus_edit_road(talus_world* world, const talus_road* road, talus_change* change);
/// These two fail if there is no such step. A new edit forgets the steps that were undone.
TALUS_API talus_status talus_edit_undo(talus_world* world, talus_change* change);
TALUS_API talus_status talus_edit_redo(talus_world* world, talus_change* change);
/// Makes one step of the last two, as for the dabs of a stroke.
TALUS_API talus_status talus_edit_join_last_steps(talus_world* world);

// ---- Cameras and light ----

/// A pinhole camera. Unrotated, it looks along -Z with +X to its right and +Y up.
typedef struct talus_camera {
    uint32_t struct_size;
    int32_t width_px, height_px;
    int32_t padding;
    talus_vec3 eye_m;
    talus_quat world_from_view;
    double focal_x_px, focal_y_px;
    double centre_x_px, centre_y_px;  ///< From the top left corner; the first pixel's centre is at 0.5, 0.5.
    double near_m;
} talus_camera;

typedef struct talus_look_at {
    uint32_t struct_size;
    int32_t width_px, height_px;
    int32_t padding;
    talus_vec3 eye_m, target_m;
    double fov_degrees;  ///< Vertical, from 1 to 170.
    talus_vec3 up;       ///< Zero for +Y, or for north in a camera that looks straight down or up.
} talus_look_at;

TALUS_API talus_status talus_camera_look_at(const talus_look_at* look_at, talus_camera* camera);

/// How a host's depth buffer runs. All zeros are reversed depth with no far plane.
typedef struct talus_depth_range {
    talus_bool is_ordinary;  ///< From 0 at the near plane to 1 at the far one.
    int32_t padding;
    double far_m;  ///< Along the view axis; 0 for none.
} talus_depth_range;

/// 16 numbers, column by column, that place a host's objects among the terrain. Clip space has y up, for a
/// viewport of negative height. `range` may be null.
TALUS_API talus_status talus_camera_clip_from_world(const talus_camera* camera,
                                                    const talus_depth_range* range, double* matrix);

/// As `talus render --show` has them.
typedef int32_t talus_show;
enum {
    TALUS_SHOW_SHADED = 0,
    TALUS_SHOW_NORMALS = 1,
    TALUS_SHOW_PLAIN = 2,
    TALUS_SHOW_WIREFRAME = 3,
    TALUS_SHOW_FACTORS = 4,
    TALUS_SHOW_LEVELS = 5,
    TALUS_SHOW_ERROR = 6,
    TALUS_SHOW_SHADOW = 7,
    TALUS_SHOW_AO = 8,
    TALUS_SHOW_LAYERS = 9,
    TALUS_SHOW_ALBEDO = 10
};

typedef struct talus_light {
    talus_vec3 position_m;
    talus_vec3 color;  ///< Linear red, green and blue, from 0 to 1.
    double intensity;  ///< At 1, a metre away it is as bright as a high sun.
    double range_m;
} talus_light;

/// A setting that has no field here is as in the world's own look, unless it is set by name.
typedef struct talus_look {
    uint32_t struct_size;
    talus_show show;
    double sun_azimuth_degrees;  ///< Clockwise from north.
    double sun_elevation_degrees;
    talus_bool sky, haze, tone_map;  ///< A host that has its own turns these off.
    talus_bool shadows, ambient_occlusion;
    uint32_t light_count;       ///< Up to 32.
    const talus_light* lights;  ///< May be null if there are none.
    double haze_scale;
    double exposure_stops;
    double fog_density_per_m;  ///< The fraction of light lost in a metre, at every height.
    /// More fog has this density at `fog_base_m`, and thins by a factor of e with each `fog_thickness_m`
    /// above.
    double valley_fog_density_per_m;
    double fog_base_m, fog_thickness_m;
    talus_vec3 fog_color;
} talus_look;

TALUS_API talus_status talus_look_defaults(talus_look* look);
/// The look that the world was baked with, or else the defaults, which is also what a null look draws. Its
/// lights last as long as the world.
TALUS_API talus_status talus_world_get_look(const talus_world* world, talus_look* look);

// ---- Drawing ----
//
// In a library built without graphics, all from here on returns TALUS_ERROR_UNSUPPORTED.

/// How patches become pixels.
typedef int32_t talus_path;
enum { TALUS_PATH_AUTO = 0, TALUS_PATH_TESSELLATION = 1, TALUS_PATH_GRID = 2, TALUS_PATH_COMPUTE = 3 };

typedef int32_t talus_shading;
enum {
    TALUS_SHADING_DEFERRED = 0,
    TALUS_SHADING_FORWARD = 1  ///< Slower, but it works with MSAA. Not on the compute path.
};

typedef int32_t talus_shading_cost;
enum { TALUS_SHADING_COST_LOW = 0, TALUS_SHADING_COST_MEDIUM = 1, TALUS_SHADING_COST_FULL = 2 };

/// What a frame does about tiles that are not on the GPU yet.
typedef int32_t talus_loading;
enum {
    TALUS_LOADING_AUTO = 0,        ///< In the background for a renderer, and blocking for an offscreen.
    TALUS_LOADING_BACKGROUND = 1,  ///< It draws coarser ground, without cracks, until they arrive.
    TALUS_LOADING_BLOCKING = 2
};

typedef struct talus_render_settings {
    uint32_t struct_size;
    talus_path path;
    double pixel_error;  ///< How far the picture may be from the surface: from 0.1 to 1,000.
    /// For tiles on the GPU, from 8 MB. The world's `cache_bytes` caps it, down to that least. It alone
    /// cannot change later.
    uint64_t memory_bytes;
    uint64_t max_triangles;  ///< 0 for no cap, or else at least 1,000.
    talus_shading shading;
    talus_shading_cost shading_cost;
    talus_loading loading;
    int32_t max_uploads_per_frame;  ///< Tiles, when loading in the background.
    int32_t samples;                ///< For MSAA: 1, 2, 4 or 8.
    talus_bool fxaa;                ///< Needs deferred shading.
    talus_bool morph;               ///< New vertices blend in, so that nothing pops.
    talus_bool occlusion_culling;
} talus_render_settings;

typedef struct talus_statistics {
    uint32_t struct_size;
    talus_path path;  ///< The one that drew.
    uint64_t frame;   ///< 0, like all else, if none has finished.
    uint64_t triangles;
    uint64_t gpu_bytes;
    double cpu_ms, gpu_ms;
    double selected_error_px;  ///< The requested error, or more if it was relaxed to fit.
    talus_bool bound_met;      ///< False if it was, if tiles are missing, or if the eye is underground.
    int32_t draw_calls;
    int32_t tiles, uploaded_tiles;
    int32_t missing_tiles;
    int32_t failed_tiles;           ///< Those of them whose last read failed.
    talus_bool is_eye_underground;  ///< The frame is drawn, but nothing is promised of it.
    int32_t padding;
} talus_statistics;

TALUS_API talus_status talus_render_settings_defaults(talus_render_settings* settings);

/// A renderer with a graphics device of its own and no window.
typedef struct talus_offscreen talus_offscreen;

typedef int32_t talus_depth_kind;
enum {
    TALUS_DEPTH_KIND_RAY = 0,    ///< From the eye along each pixel's ray, as a range finder measures.
    TALUS_DEPTH_KIND_PLANAR = 1  ///< Along the view axis, as a depth camera reports.
};

typedef struct talus_bytes {
    const void* data;
    size_t size;
} talus_bytes;

typedef int32_t talus_graphics_api;
enum {
    TALUS_GRAPHICS_API_VULKAN = 0,
    TALUS_GRAPHICS_API_D3D12 = 1  ///< TALUS_ERROR_UNSUPPORTED in a library that was built without it.
};

/// All zeros are the defaults.
typedef struct talus_offscreen_settings {
    uint32_t struct_size;
    talus_depth_kind depth_kind;
    const char* device;  ///< An index or part of a name, as `talus doctor` lists them; null for the best.
    talus_graphics_api api;
    int32_t padding;
    /// From talus_offscreen_pipeline_cache in an earlier run. Bad bytes are ignored.
    talus_bytes pipeline_cache;
} talus_offscreen_settings;

/// Rows run from the top. The arrays are the offscreen's, and good until it is next asked for a picture.
typedef struct talus_picture {
    uint32_t struct_size;
    int32_t width_px, height_px;
    int32_t padding;
    const uint8_t* color;     ///< Red, green, blue and alpha, in sRGB.
    const float* distance_m;  ///< 0 where nothing is drawn. Null with MSAA.
} talus_picture;

TALUS_API talus_status talus_offscreen_create(const talus_world* world, const talus_offscreen_settings* own,
                                              const talus_render_settings* settings,
                                              talus_offscreen** offscreen);
/// Waits for the frames that are pending.
TALUS_API void talus_offscreen_destroy(talus_offscreen* offscreen);
/// On failure nothing changes.
TALUS_API talus_status talus_offscreen_change(talus_offscreen* offscreen,
                                              const talus_render_settings* settings);
/// Gives any setting of the renderer or the look by its name in docs/reference/settings.md, with a text as
/// its flag takes it: "sun" and "120,35". From now on it goes before what the structs say, until a null text
/// takes it back. On failure nothing changes.
TALUS_API talus_status talus_offscreen_set(talus_offscreen* offscreen, const char* name, const char* text);
/// The pipelines compiled so far. The bytes are good until the next such call, or the offscreen's end.
TALUS_API talus_status talus_offscreen_pipeline_cache(talus_offscreen* offscreen, talus_bytes* cache);
/// Starts a frame, and returns while the GPU draws it. Up to three may be pending.
TALUS_API talus_status talus_offscreen_submit(talus_offscreen* offscreen, const talus_camera* camera,
                                              const talus_look* look);
/// Waits for the oldest pending frame. `statistics` may be null.
TALUS_API talus_status talus_offscreen_receive(talus_offscreen* offscreen, talus_picture* picture,
                                               talus_statistics* statistics);
/// Submits a frame and receives that same one. It fails if others are pending.
TALUS_API talus_status talus_offscreen_render(talus_offscreen* offscreen, const talus_camera* camera,
                                              const talus_look* look, talus_picture* picture,
                                              talus_statistics* statistics);

// ---- Drawing in a host's Vulkan pass ----
//
// Talus records into the host's command buffers; it never submits, waits or presents. Submit them, in the
// order recorded, to one queue. Destroy a renderer or a view once its frames have finished, and before the
// device.

typedef struct talus_renderer talus_renderer;
/// One camera's picture, with its own targets on the GPU.
typedef struct talus_view talus_view;

/// Bits for Vulkan's features of these names. Talus needs the first two.
typedef uint32_t talus_features;
enum {
    TALUS_FEATURE_DYNAMIC_RENDERING = 1,
    TALUS_FEATURE_SYNCHRONIZATION2 = 2,
    TALUS_FEATURE_TESSELLATION_SHADER = 4,
    TALUS_FEATURE_FILL_MODE_NON_SOLID = 8,
    TALUS_FEATURE_TEXTURE_COMPRESSION_BC = 16,
    TALUS_FEATURE_SAMPLER_ANISOTROPY = 32
};

typedef struct talus_vulkan_device {
    uint32_t struct_size;
    uint32_t queue_family;  ///< It must do graphics and compute.
    void* physical_device;  ///< A VkPhysicalDevice.
    void* device;           ///< A VkDevice, of Vulkan 1.3.
    talus_features enabled;
    talus_bool debug_labels;  ///< Whether the instance has VK_EXT_debug_utils enabled.
    /// From talus_renderer_pipeline_cache in an earlier run. Bad bytes are ignored.
    talus_bytes pipeline_cache;
} talus_vulkan_device;

/// The host's pass, with one colour attachment and no multiview. Talus writes linear colour.
typedef struct talus_vulkan_pass {
    uint32_t struct_size;
    int32_t color_format, depth_format, stencil_format;  ///< Each a VkFormat, and 0 if there is none.
    talus_depth_range depth_range;
    uint64_t render_pass;  ///< A VkRenderPass that outlives the renderer, or 0 for dynamic rendering.
    uint32_t subpass;
    int32_t padding;
    /// The VkFormat of the colour in any talus_vulkan_targets, and 0 if there are none: RGBA8 or BGRA8, plain
    /// or sRGB; A2B10G10R10; B10G11R11; or RGBA16F.
    int32_t target_format;
    int32_t end_padding;
} talus_vulkan_pass;

/// The host's own images, which talus_view_prepare then fills, so that the view needs no talus_view_draw. It
/// takes deferred shading. Every pixel is overwritten, so draw your own objects afterwards. Each has one
/// sample and is at least as large as the picture. Talus records no barrier for them: compute shaders write
/// the first two in VK_IMAGE_LAYOUT_GENERAL, and a copy writes the third in
/// VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL.
typedef struct talus_vulkan_targets {
    uint32_t struct_size;
    int32_t padding;
    uint64_t color;  ///< A 2D VkImageView with storage usage. For an sRGB format, give the UNORM view.
    uint64_t depth;  ///< 0, or the same of one 32-bit float a pixel.
    /// 0, or a VkImage in the pass's depth format: 32-bit floats, or those or 24 bits beside a stencil.
    uint64_t depth_buffer;
} talus_vulkan_targets;

/// A pass that draws only depth, into one of the host's shadow maps. The view's camera then sets the detail,
/// but all that is within the light's sides is drawn.
typedef struct talus_vulkan_caster {
    uint32_t struct_size;
    int32_t depth_format;  ///< A VkFormat.
    int32_t width_px, height_px;
    double clip_from_world[16];  ///< The light's, in the form of a camera's.
    double pixel_error;          ///< As the camera would see it. About 4 is enough.
    talus_bool has_ordinary_depth;
    uint32_t subpass;
    uint64_t render_pass;  ///< As in talus_vulkan_pass.
} talus_vulkan_caster;

/// The host's shadow maps of the sun, which darken the terrain.
typedef struct talus_vulkan_shadows {
    uint32_t struct_size;
    uint32_t map_count;  ///< Up to 4, the finest first.
    uint64_t depths;     ///< A VkImageView of a 2D array. If its image is destroyed, take a new view.
    const double* clip_from_world;  ///< 16 numbers for each map.
    int32_t layout;                 ///< The VkImageLayout that it has whenever the view's commands run.
    talus_bool has_ordinary_depth;
    double normal_offset_m;  ///< If the terrain is in the maps too, give about a texel.
} talus_vulkan_shadows;

/// The host counts its frames from 1. Talus reuses what a frame used once that has finished on the GPU.
typedef struct talus_frame {
    uint32_t struct_size;
    int32_t padding;
    uint64_t current;
    uint64_t finished;                ///< Every frame up to this one is done.
    double jitter_x_px, jitter_y_px;  ///< For TAA: to the right and down, by up to half a pixel.
} talus_frame;

/// Those of Talus's features that a VkPhysicalDevice has, for the host to enable.
TALUS_API talus_status talus_vulkan_wanted_features(void* physical_device, talus_features* features);

TALUS_API talus_status talus_renderer_create(const talus_world* world, const talus_vulkan_device* device,
                                             const talus_vulkan_pass* pass,
                                             const talus_render_settings* settings,
                                             talus_renderer** renderer);
TALUS_API void talus_renderer_destroy(talus_renderer* renderer);
/// Between frames. On failure nothing changes.
TALUS_API talus_status talus_renderer_change(talus_renderer* renderer, const talus_vulkan_pass* pass,
                                             const talus_render_settings* settings);
/// As talus_offscreen_set, for the settings of the renderer.
TALUS_API talus_status talus_renderer_set(talus_renderer* renderer, const char* name, const char* text);
/// As talus_offscreen_pipeline_cache.
TALUS_API talus_status talus_renderer_pipeline_cache(talus_renderer* renderer, talus_bytes* cache);

TALUS_API talus_status talus_view_create(talus_renderer* renderer, talus_view** view);
TALUS_API void talus_view_destroy(talus_view* view);
/// As talus_offscreen_set, for the settings of the look.
TALUS_API talus_status talus_view_set(talus_view* view, const char* name, const char* text);
/// These three hold for the frames from now on, and null turns them off.
TALUS_API talus_status talus_view_set_caster(talus_view* view, const talus_vulkan_caster* caster);
TALUS_API talus_status talus_view_set_shadows(talus_view* view, const talus_vulkan_shadows* shadows);
TALUS_API talus_status talus_view_set_targets(talus_view* view, const talus_vulkan_targets* targets);
/// Outside the host's pass: uploads tiles and selects patches, with all the barriers that takes. `commands`
/// is a VkCommandBuffer. On failure it records nothing.
TALUS_API talus_status talus_view_prepare(talus_view* view, void* commands, const talus_frame* frame,
                                          const talus_camera* camera, const talus_look* look);
/// Inside the pass, once for each prepare and in the same frame. It changes the pipeline, descriptor sets,
/// push constants, index buffer, viewport and scissor.
TALUS_API talus_status talus_view_draw(talus_view* view, void* commands);
/// Of the view's latest frame up to `finished_frame`.
TALUS_API talus_status talus_view_get_statistics(talus_view* view, uint64_t finished_frame,
                                                 talus_statistics* statistics);

#ifdef __cplusplus
}
#endif

#endif
