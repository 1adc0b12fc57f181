#include "inputs/edit_inputs.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "errors.hpp"
#include "inputs/inputs.hpp"
#include "talus/number_rows.hpp"
#include "talus/url.hpp"

namespace talus::tool {
namespace {

int finest_level_within(const GridShape& shape, std::int64_t max_samples) {
    const auto samples = [](int side, int level) { return std::int64_t{((side - 2) >> level) + 2}; };
    int level = 0;
    while (samples(shape.width, level) * samples(shape.height, level) > max_samples) ++level;
    return level;
}

}  // namespace

Stamp read_stamp(const std::filesystem::path& file, std::int64_t max_samples, LoadLog& log) {
    const LoadedWorld loaded = load_terrain(take(load_scene(file)), {});
    const GridShape& shape = loaded.world.info().shape;
    const int level = finest_level_within(shape, max_samples);
    HeightGrid grid = take(loaded.world.read_grid(level));
    // Only this tells of holes.
    if (level == 0) take(loaded.world.read_samples({0, 0}, {shape.width, shape.height}, grid.codes));

    log.add(LoadLog{.files = loaded.files});
    log.files.push_back(file);
    const std::string name = file_name_of(file).string();
    for (const std::string& note : loaded.notes)
        log.notes.push_back(fmt::format("the stamp '{}': {}", name, note));
    if (!loaded.notes.empty())
        log.notes.emplace_back(
            "flags for importing apply only to INPUT; give a stamp width= and height=, or bake it first");
    if (level > 0)
        log.notes.push_back(fmt::format("the stamp '{}' is too large, so one sample in {} is used each way",
                                        name, 1 << level));

    Stamp stamp{.extent_m = shape.extent_m(),
                .size = {grid.shape.width, grid.shape.height},
                .heights_m = std::vector<float>(grid.codes.size())};
    std::ranges::transform(grid.codes, stamp.heights_m.begin(), [&](std::int32_t code) {
        return code == HeightGrid::void_code ? NAN : static_cast<float>(grid.offset_m + grid.step_m * code);
    });
    return stamp;
}

void stretch_heights(Stamp& stamp, double height_m) {
    float low_m = INFINITY;
    float high_m = -INFINITY;
    for (const float own_m : stamp.heights_m) {
        low_m = std::fmin(low_m, own_m);
        high_m = std::fmax(high_m, own_m);
    }
    if (low_m >= high_m) throw std::runtime_error("the stamp is level, so it has no height to stretch");
    for (float& own_m : stamp.heights_m)
        own_m = static_cast<float>(height_m * (own_m - low_m) / (high_m - low_m));
}

std::vector<glm::dvec3> read_road_points(const std::filesystem::path& file) {
    std::error_code ignored;
    if (is_other(std::filesystem::status(file, ignored)))
        fail("'{}' is a pipe or a device; write the points to a file first", file.string());
    std::vector<glm::dvec3> points_m;
    const RowCallback keep = [&](std::span<const double> row) -> Result<> {
        if (points_m.size() == max_road_points)
            return tl::unexpected(
                Error{fmt::format("a road has at most {} points; make it in parts", max_road_points)});
        points_m.emplace_back(row.front(), row.size() == 3 ? row[1] : NAN, row.back());
        return {};
    };
    RowFormat format{.columns = {{"x"}, {"y"}, {"z"}},
                     .foreign_names = {"longitude", "lon", "latitude", "lat", "northing", "north"},
                     .foreign_advice = "give metres east and south as x and z"};
    const Result<> with_heights = read_number_rows(file, format, keep);
    if (with_heights || !points_m.empty()) {
        take(with_heights);
        return points_m;
    }
    // The first row decides whether there are heights. A header that has both y and z is refused here, or
    // one bad height would silently cost all the others.
    format.columns = {{"x"}, {"z", "y"}};
    const Result<> without = read_number_rows(file, format, keep);
    if (!without && points_m.empty() && without.error().message != with_heights.error().message)
        fail("as rows 'x y z', {}. As rows 'x z', {}", with_heights.error().message, without.error().message);
    take(without);
    return points_m;
}

}  // namespace talus::tool
