// Heights that the host holds already, as sources for the builder.
#include "core/failure.hpp"
#include "talus/bake.hpp"
#include "terrain/bake/world_rows.hpp"
#include "terrain/stream/world_data.hpp"

namespace talus {
namespace {

/// Codes, or metres.
template <class T>
class ArraySource final : public HeightSource {
public:
    ArraySource(const SourceInfo& info, std::span<const T> values) : info_(info), values_(values) {
        value_or_fail(validate_for_memory(info.shape));
        if (values.size() != info.shape.sample_count())
            fail("a map of {}x{} needs {} heights, but {} were given", info.shape.width, info.shape.height,
                 info.shape.sample_count(), values.size());
    }

    SourceInfo info() const override { return info_; }

    Result<> read_rows(int first_row, std::span<std::int32_t> codes) override {
        const auto rows =
            values_.subspan(static_cast<std::size_t>(first_row) * info_.shape.width, codes.size());
        if constexpr (std::is_floating_point_v<T>) {
            std::ranges::transform(rows, codes.begin(), fine_code);
        } else {
            std::ranges::copy(rows, codes.begin());
        }
        return {};
    }

private:
    SourceInfo info_;
    std::span<const T> values_;
};

class WorldSource final : public HeightSource {
public:
    WorldSource(World world, glm::dvec2 spacing_m) : rows_(std::move(world)), spacing_m_(spacing_m) {}

    SourceInfo info() const override {
        const WorldInfo& world = rows_.world().info();
        return {.shape = {world.shape.width, world.shape.height, spacing_m_},
                .offset_m = world.offset_m,
                .step_m = world.step_m,
                .filled_count = world.filled_count,
                .voids = world.voids,
                .georeference = world.georeference};
    }

    const WorldData* world() const override { return &rows_.world().data(); }

    Result<> read_rows(int first_row, std::span<std::int32_t> codes) override {
        return guarded([&] {
            for (int z = first_row; !codes.empty(); ++z) {
                const WorldRows::Row row = rows_.row(z);
                std::ranges::transform(row.codes, row.flags, codes.begin(),
                                       [](std::int32_t code, SampleFlags flags) {
                                           return flags.is_hole ? HeightGrid::void_code : code;
                                       });
                codes = codes.subspan(row.codes.size());
            }
        });
    }

private:
    WorldRows rows_;
    glm::dvec2 spacing_m_;
};

}  // namespace

Result<World> World::from_grid(const HeightGrid& grid, const WorldSettings& settings) {
    return guarded([&] {
        ArraySource<std::int32_t> source({grid.shape, grid.offset_m, grid.step_m, grid.filled_count,
                                          grid.voids, grid.georeference, grid.coverage},
                                         grid.codes);
        return value_or_fail(build_world(source, settings));
    });
}

Result<World> World::from_heights(std::span<const float> heights_m, const GridShape& shape,
                                  const WorldSettings& settings, Voids voids) {
    return guarded([&] {
        ArraySource<float> source({.shape = shape, .voids = voids}, heights_m);
        return value_or_fail(build_world(source, settings));
    });
}

std::unique_ptr<HeightSource> world_source(World world, glm::dvec2 spacing_m) {
    return std::make_unique<WorldSource>(std::move(world), spacing_m);
}

}  // namespace talus
