#include "io/raster/export/picture/maps.hpp"

#include <algorithm>
#include <deque>

#include <glm/trigonometric.hpp>

#include "core/failure.hpp"
#include "io/raster/export/picture/hole_mask.hpp"
#include "io/raster/export/sobel.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus::exports {

/// The heights around one row of a picture; NaN where they are left out, and off the map.
struct Surroundings {
    std::deque<std::vector<double>> rows_m;
    int margin = 0;
    glm::dvec2 spacing_m{1, 1};
    std::optional<Editor> editor;

    /// In column `x`, and `south` rows below this one.
    double height_m(int x, int south) const { return rows_m[margin + south][margin + x]; }
};

namespace {

glm::dvec2 gradient_in_row(const Surroundings& around, int x) {
    return sobel_gradient([&](int east, int south) { return around.height_m(x + east, south); },
                          around.spacing_m);
}

void fill_heights(const Surroundings& around, std::span<double> values) {
    std::ranges::copy(around.rows_m.front(), values.begin());
}

void fill_normals(const Surroundings& around, std::span<double> values) {
    // Green points up the picture in OpenGL's convention, which Unity and glTF share, and down it in
    // Unreal's.
    const double green_per_south = around.editor == Editor::unreal ? 1 : -1;
    for (int x = 0; 3 * x < std::ssize(values); ++x) {
        const glm::dvec3 normal = normal_of(gradient_in_row(around, x));
        values[3 * x] = normal.x;
        values[3 * x + 1] = green_per_south * normal.z;
        values[3 * x + 2] = normal.y;
    }
}

void fill_slopes(const Surroundings& around, std::span<double> values) {
    for (int x = 0; x < std::ssize(values); ++x)
        values[x] = glm::degrees(std::atan(glm::length(gradient_in_row(around, x))));
}

void fill_occlusion(const World& world, glm::dvec2 position_m, int /*part*/, std::span<float> values) {
    values[0] = value_or_fail(world.ambient_occlusion_at(position_m));
}

void fill_weights(const World& world, glm::dvec2 position_m, int part, std::span<float> values) {
    const auto weights = value_or_fail(world.layer_weights_at(position_m));
    std::copy_n(&weights[4 * part], 4, values.begin());
}

class RowsFromHeights final : public MapRows {
public:
    RowsFromHeights(const Job& job, const Map& map, glm::ivec2 size, LeftOut left_out)
        : map_(map),
          surface_(job, size, map.margin, left_out),
          around_{{}, map.margin, job.shape(size).spacing_m, job.settings.editor} {
        for (int row = -map.margin; row < map.margin; ++row) around_.rows_m.push_back(surface_.row(row));
    }

    void fill(int row, std::span<double> values) override {
        around_.rows_m.push_back(surface_.row(row + map_.margin));
        map_.fill_row(around_, values);
        for (int x = 0; x * map_.channels < std::ssize(values); ++x)
            if (std::isnan(around_.height_m(x, 0)))
                std::fill_n(&values[x * map_.channels], map_.channels, no_height);
        around_.rows_m.pop_front();
    }

private:
    Map map_;
    SurfaceRows surface_;
    Surroundings around_;
};

/// It fills a band of rows column by column, and so is done with each tile before it needs the next. A small
/// cache of its own is then enough for a map of any width, and the host's is left as it was.
class RowsFromQueries final : public MapRows {
public:
    RowsFromQueries(const Job& job, const Map& map, glm::ivec2 size)
        : job_(job), map_(map), size_(size), world_(job.world.data().with_cache(std::size_t{32} << 20)) {}

    void fill(int row, std::span<double> values) override {
        if (row == band_end_) fill_band(values.size());
        std::copy_n(&band_[(row - band_begin_) * values.size()], values.size(), values.begin());
    }

private:
    int tile_row_under(int row) const {
        const auto z =
            static_cast<int>(job_.area.first.y + std::int64_t{row} * job_.area.cells().y / (size_.y - 1));
        return std::min(z, world_.info().shape.height - 2) / shader::tile_cells;
    }

    void fill_band(std::size_t row_values) {
        band_begin_ = band_end_;
        while (band_end_ < std::min(size_.y, band_begin_ + shader::tile_cells + 1) &&
               tile_row_under(band_end_) == tile_row_under(band_begin_))
            ++band_end_;
        band_.resize((band_end_ - band_begin_) * row_values);
        const glm::dvec2 corner_m = job_.corner_m();
        const glm::dvec2 spacing_m = job_.shape(size_).spacing_m;
        for (int x = 0; x < size_.x; ++x) {
            if (x % 16 == 0) job_.check_stop();
            for (int row = band_begin_; row < band_end_; ++row)
                map_.fill_pixel(world_, corner_m + glm::dvec2(x, row) * spacing_m, job_.part,
                                std::span(band_).subspan((row - band_begin_) * row_values +
                                                             static_cast<std::size_t>(x) * map_.channels,
                                                         map_.channels));
        }
    }

    const Job& job_;
    Map map_;
    glm::ivec2 size_;
    World world_;
    int band_begin_ = 0;
    int band_end_ = 0;
    std::vector<float> band_;
};

}  // namespace

Map map_of(MapKind kind) {
    switch (kind) {
        case MapKind::height:
            return {.unit = "m", .left_out = {.filled = true}, .fill_row = fill_heights};
        case MapKind::normal:
            return {.channels = 3,
                    .margin = 1,
                    .low = -1,
                    .high = 1,
                    .top_code = 255,
                    .left_out = {.holes = true},
                    .fill_row = fill_normals};
        case MapKind::slope:
            return {.margin = 1,
                    .high = 90,
                    .unit = "degree",
                    .left_out = {.filled = true},
                    .fill_row = fill_slopes};
        case MapKind::ao:
            return {.high = 1, .fill_pixel = fill_occlusion};
        case MapKind::splat:
            return {.channels = 4, .high = 1, .top_code = 255, .fill_pixel = fill_weights};
    }
    fail("there is no map of kind {}", static_cast<int>(kind));
}

LeftOut left_out_of(const Job& job, FileKind kind) {
    if (!has_no_data(kind, job.settings)) return {.holes = false};
    const LeftOut by_map = map_of(job.settings.map).left_out;
    return {by_map.holes, by_map.filled && !job.settings.keep_filled};
}

std::unique_ptr<MapRows> map_rows(const Job& job, FileKind kind, glm::ivec2 size) {
    const Map map = map_of(job.settings.map);
    if (map.fill_pixel) return std::make_unique<RowsFromQueries>(job, map, size);
    return std::make_unique<RowsFromHeights>(job, map, size, left_out_of(job, kind));
}

}  // namespace talus::exports
