#include <cmath>
#include <limits>

#include "c/world_handle.hpp"

using namespace talus;
using namespace talus::c;

namespace {

static_assert(static_cast<int>(StampMode::lowest) == TALUS_STAMP_MODE_LOWEST);

constexpr talus_crater default_crater{.rim = Crater().rim, .scorch = Crater().scorch};
constexpr talus_brush default_brush{.softness = Brush().softness,
                                    .height_m = std::numeric_limits<double>::quiet_NaN(),
                                    .strength = Smooth().strength,
                                    .reach_cells = Smooth().reach_cells};

Edit edit_of(const talus_crater& crater) {
    return Crater{from_c(crater.centre_m), crater.radius_m, crater.depth_m, crater.rim, crater.scorch};
}

double step_m(const talus_brush& brush) {
    if (std::isnan(brush.height_m)) fail("a brush that raises or lowers has no height; set height_m");
    return brush.height_m;
}

Edit edit_of(const talus_brush& given) {
    const Brush brush{from_c(given.centre_m), given.radius_m, given.softness};
    switch (given.tool) {
        case TALUS_TOOL_RAISE:
            return Raise{brush, step_m(given)};
        case TALUS_TOOL_LOWER:
            return Lower{brush, step_m(given)};
        case TALUS_TOOL_FLATTEN:
            return Flatten{brush, std::isnan(given.height_m) ? std::nullopt : std::optional(given.height_m),
                           given.strength};
        case TALUS_TOOL_SMOOTH:
            return Smooth{brush, given.strength, given.reach_cells};
        case TALUS_TOOL_PAINT:
            return Paint{brush, given.layer, given.strength, given.layer_name ? given.layer_name : ""};
        case TALUS_TOOL_OPEN_HOLE:
        case TALUS_TOOL_CLOSE_HOLE:
            return Hole{brush.centre_m, brush.radius_m, given.tool == TALUS_TOOL_CLOSE_HOLE};
        default:
            refuse_enum("talus_tool", given.tool);
    }
}

Edit edit_of(const talus_stamp& given) {
    const std::int64_t count = std::int64_t{given.width} * given.height;
    if (given.width < 2 || given.height < 2 || count > max_edit_samples)
        fail("a stamp of {}x{} is out of range; give from 2x2 to {} samples", given.width, given.height,
             max_edit_samples);
    const float* heights_m = not_null(given.heights_m, "heights_m");
    Stamp stamp{.centre_m = from_c(given.centre_m),
                .extent_m = from_c(given.extent_m),
                .size = {given.width, given.height},
                .mode = enum_up_to(StampMode::lowest, given.mode, "talus_stamp_mode"),
                .softness = given.softness};
    stamp.heights_m.assign(heights_m, heights_m + count);
    if (from_c(given.along) != glm::dvec2(0)) stamp.along = from_c(given.along);
    return stamp;
}

Edit edit_of(const talus_road& given) {
    if (given.point_count > max_road_points)
        fail("{} points are too many for a road; give up to {}", given.point_count, max_road_points);
    Road road{.width_m = given.width_m, .shoulder_m = given.shoulder_m};
    road.points_m.reserve(given.point_count);
    for (const talus_vec3& point_m : std::span(not_null(given.points_m, "points_m"), given.point_count))
        road.points_m.push_back(from_c(point_m));
    if (given.paints != 0) road.layer = given.layer;
    if (given.layer_name) road.layer_name = given.layer_name;
    return road;
}

template <class Step>
talus_status take_step(talus_world* world, talus_change* change, const Step& step) {
    return with_status([&] {
        const auto output = Output<talus_change>::optional(change, "talus_change");
        const Change own = value_or_fail(step(not_null(world, "the world")->live));
        const Region region = own.region.value_or(Region());
        output.fill({.has_region = to_c(own.region.has_value()),
                     .region = {to_c(region.from_m), to_c(region.to_m)},
                     .revision = own.revision});
    });
}

template <class Struct>
talus_status apply_edit(talus_world* world, talus_change* change, const Struct* edit, const char* name,
                        const Struct& defaults = {}) {
    return take_step(world, change,
                     [&](LiveWorld& live) { return live.apply(edit_of(input(edit, name, defaults))); });
}

}  // namespace

talus_status talus_crater_defaults(talus_crater* crater) {
    return with_status([&] { Output(crater, "talus_crater").fill(default_crater); });
}

talus_status talus_brush_defaults(talus_brush* brush) {
    return with_status([&] { Output(brush, "talus_brush").fill(default_brush); });
}

talus_status talus_edit_crater(talus_world* world, const talus_crater* crater, talus_change* change) {
    return apply_edit(world, change, crater, "talus_crater", default_crater);
}

talus_status talus_edit_brush(talus_world* world, const talus_brush* brush, talus_change* change) {
    return apply_edit(world, change, brush, "talus_brush", default_brush);
}

talus_status talus_edit_stamp(talus_world* world, const talus_stamp* stamp, talus_change* change) {
    return apply_edit(world, change, stamp, "talus_stamp");
}

talus_status talus_edit_road(talus_world* world, const talus_road* road, talus_change* change) {
    return apply_edit(world, change, road, "talus_road");
}

talus_status talus_edit_undo(talus_world* world, talus_change* change) {
    return take_step(world, change, [](LiveWorld& live) { return live.undo(); });
}

talus_status talus_edit_redo(talus_world* world, talus_change* change) {
    return take_step(world, change, [](LiveWorld& live) { return live.redo(); });
}

talus_status talus_edit_join_last_steps(talus_world* world) {
    return with_status([&] { not_null(world, "the world")->live.join_last_steps(); });
}
