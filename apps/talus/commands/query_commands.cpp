#include <algorithm>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "commands/commands.hpp"
#include "errors.hpp"
#include "inputs/inputs.hpp"
#include "talus/lonlat.hpp"
#include "talus/number_rows.hpp"
#include "talus/scenery.hpp"
#include "talus/surface.hpp"
#include "terminal/console.hpp"

namespace talus::tool {
namespace {

/// From a row's two numbers to the host's (x, z); nothing if they are far from the map.
using Locator = std::function<std::optional<glm::dvec2>(glm::dvec2)>;

RowFormat point_format(bool is_lonlat) {
    if (is_lonlat)
        return {.columns = {{"longitude", "lon", "lng", "long", "x"}, {"latitude", "lat", "y"}},
                .foreign_names = {"z", "easting", "northing"},
                .foreign_advice = "--lonlat takes longitude and latitude, so leave it out for x and z"};
    return {.columns = {{"x"}, {"z"}},
            .foreign_names = {"longitude", "lon", "lng", "long", "latitude", "lat", "northing", "north"},
            .foreign_advice = "give metres east and south as x and z, or degrees with --lonlat"};
}

Locator lonlat_locator([[maybe_unused]] const WorldInfo& info) {
#ifdef TALUS_WITH_GDAL
    return [&info, converter = take(LonLatConverter::create(info))](glm::dvec2 degrees) {
        if (std::abs(degrees.x) > 360 || std::abs(degrees.y) > 90)
            fail("{} {} is no place on Earth; give degrees, the longitude first", degrees.x, degrees.y);
        const std::optional<glm::dvec2> position_m = converter.to_position({degrees.x, degrees.y});
        if (!position_m) return position_m;
        // A corner as `info` prints it, to seven decimals, is on the map.
        constexpr double slack_m = 0.02;
        const glm::dvec2 nearest_m = info.nearest_on_map(*position_m);
        return glm::distance(nearest_m, *position_m) <= slack_m ? std::optional(nearest_m) : std::nullopt;
    };
#else
    throw std::runtime_error(
        "this build has no GDAL, which --lonlat needs; give x and z, or use the release build");
#endif
}

void answer_rows(const Options& options, const RowFormat& format, const RowCallback& answer) {
    const bool is_piped = options.rows_file.empty() || options.rows_file == "-";
    take(is_piped ? read_number_rows(*stdin, "standard input", format, answer)
                  : read_number_rows(options.rows_file, format, answer));
}

Result<> tile_failure(const World& world) {
    return tl::unexpected(world.load_statistics().last_failure.value_or(Error{"a tile could not be read"}));
}

/// Prints answers in metres, and lets none on made-up ground pass in silence.
class AnswerPrinter {
public:
    AnswerPrinter(const World& world, const Options& options) : world_(world), marks_(options.marks_filled) {}

    Result<> print(Outcome outcome, double value_m, bool is_filled) {
        if (outcome == Outcome::failed) return tile_failure(world_);
        filled_count_ += is_filled ? 1 : 0;
        print_result(outcome == Outcome::hit
                         ? fmt::format("{:.6f}{}", value_m, is_filled && marks_ ? " filled" : "")
                         : "none");
        return {};
    }

    void print_note() const {
        if (filled_count_ == 0 || marks_) return;
        print_message("note", fmt::format("the ground was made up to fill a void under {} of the answers; "
                                          "--mark-filled shows which",
                                          filled_count_));
    }

private:
    const World& world_;
    bool marks_;
    std::int64_t filled_count_ = 0;
};

/// A flag for the water would otherwise do nothing. A scene's own water leaves the answers as they were.
Asked asked_surface(const Options& options) {
    const std::vector<SettingInfo> settings = describe_settings();
    const bool has_water_flag = std::ranges::any_of(options.overrides, [&](const Setting& flag) {
        return std::ranges::find(settings, flag.name, &SettingInfo::name)->section == "water";
    });
    const bool has_water = options.scene.water.is_on();
    const Asked asked = options.surface.value_or(has_water_flag && has_water ? Asked::water : Asked::ground);
    if (asked == Asked::water && !has_water)
        throw UsageError("there is no water to ask about; give --water-level, or a scene that has some");
    return asked;
}

GroundHeight with_water(GroundHeight ground, const std::optional<WaterPoint>& water, Asked asked) {
    if (ground.outcome == Outcome::failed) return ground;
    if (water && (!ground || water->height_m > ground.height_m))
        return {.height_m = water->height_m, .outcome = Outcome::hit};
    return asked == Asked::water ? GroundHeight() : ground;
}

}  // namespace

void run_height(const Options& options) {
    const Asked asked = asked_surface(options);
    const LoadedWorld loaded = load_world(options);
    const std::optional<Water> water =
        asked == Asked::ground ? std::nullopt : take(make_water(options.scene.water, loaded.world));
    const Locator locate = options.lonlat ? lonlat_locator(loaded.world.info())
                                          : [](glm::dvec2 position_m) { return std::optional(position_m); };
    const Surface surface(loaded.world);
    AnswerPrinter printer(loaded.world, options);
    answer_rows(options, point_format(options.lonlat), [&](std::span<const double> row) {
        const std::optional<glm::dvec2> position_m = locate({row[0], row[1]});
        GroundHeight ground = position_m ? surface.height(*position_m) : GroundHeight();
        if (water && position_m)
            ground = with_water(ground, water->at(*position_m, options.scene.time_s), asked);
        return printer.print(ground.outcome, ground.height_m, ground.is_filled);
    });
    loaded.print_notes();
    printer.print_note();
}

void run_raycast(const Options& options) {
    const LoadedWorld loaded = load_world(options);
    const Surface surface(loaded.world);
    const RowFormat format{.columns = {{"ox", "x"}, {"oy", "y"}, {"oz", "z"}, {"dx"}, {"dy"}, {"dz"}}};
    AnswerPrinter printer(loaded.world, options);
    answer_rows(options, format, [&](std::span<const double> row) {
        const RayHit hit =
            surface.raycast({{row[0], row[1], row[2]}, {row[3], row[4], row[5]}, options.max_distance_m});
        const bool is_filled = hit && surface.height({hit.point_m.x, hit.point_m.z}).is_filled;
        return printer.print(hit.outcome, hit.distance_m, is_filled);
    });
    loaded.print_notes();
    printer.print_note();
}

void run_sight(const Options& options) {
    const LoadedWorld loaded = load_world(options);
    const Surface surface(loaded.world);
    const RowFormat format{.columns = {{"x0"}, {"y0"}, {"z0"}, {"x1"}, {"y1"}, {"z1"}}};
    answer_rows(options, format, [&](std::span<const double> row) -> Result<> {
        const Sight sight = surface.line_of_sight({{row[0], row[1], row[2]}, {row[3], row[4], row[5]}});
        if (sight.outcome == Outcome::failed) return tile_failure(loaded.world);
        if (sight.outcome == Outcome::invalid)
            return tl::unexpected(
                Error{fmt::format("its ends are too far off; give one within {:g} m", max_ray_origin_m)});
        const char* obstacle = sight.outcome == Outcome::hit ? "blocked" : "underground";
        print_result(sight.is_clear() ? "clear" : obstacle);
        return {};
    });
    loaded.print_notes();
}

}  // namespace talus::tool
