#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "talus/height_grid.hpp"
#include "talus/reader.hpp"
#include "talus/result.hpp"

namespace talus {

class WorldData;

struct WorldInfo {
    GridShape shape;
    double min_m = 0;
    double max_m = 0;
    /// Every height is offset_m + step_m * a whole number.
    double offset_m = 0;
    double step_m = 0;
    std::uint64_t void_count = 0;  ///< Samples that had no height in the source, and were filled.
    int level_count = 0;
    int tile_count = 0;
};

struct WorldSettings {
    /// The most that decoded tiles may take in RAM. Those used longest ago go first.
    std::size_t cache_bytes = std::size_t{1024} << 20;
};

/// A terrain: a pyramid of height tiles with their bounds and errors. Its surface is the bilinear
/// interpolation of its samples. A World is a cheap handle; copies share their data, and any thread may use
/// it.
class World {
public:
    /// Reads the header and directory of a `.talus` file. Tiles are read, and checked, when first needed.
    [[nodiscard]] static Result<World> open(const std::filesystem::path& path,
                                            const WorldSettings& settings = {});
    [[nodiscard]] static Result<World> open(std::shared_ptr<const Reader> reader,
                                            const WorldSettings& settings = {});

    /// Builds a world from heights in metres, row by row from the north, kept to half a millimetre.
    /// NaN marks a void.
    [[nodiscard]] static Result<World> from_heights(std::span<const float> heights_m, const GridShape& shape,
                                                    const WorldSettings& settings = {});

    /// Builds a world that holds the grid's heights exactly.
    [[nodiscard]] static Result<World> from_grid(const HeightGrid& grid, const WorldSettings& settings = {});

    /// Writes a `.talus` file. On failure an older file of that name is untouched.
    /// `should_stop` is asked now and then, on the calling thread; true makes the call fail.
    [[nodiscard]] Result<> save(const std::filesystem::path& path,
                                const std::function<bool()>& should_stop = {}) const;

    /// Reads every byte of the world's file against its checksums.
    [[nodiscard]] Result<> verify() const;

    const WorldInfo& info() const;

    /// What decoded tiles take in RAM now, of `WorldSettings::cache_bytes`.
    std::size_t cached_bytes() const;

    /// The surface's height in metres at (x, z). Nothing off the map, or where the tile cannot be read;
    /// `verify` then gives the cause.
    std::optional<double> height_at(glm::dvec2 position_m) const;

    /// Every sample of a level. Level L's sample i is level 0's sample min(i * 2^L, width - 1).
    [[nodiscard]] Result<HeightGrid> read_grid(int level = 0) const;

    /// For Talus's other libraries.
    const WorldData& data() const { return *data_; }

private:
    explicit World(std::shared_ptr<const WorldData> data) : data_(std::move(data)) {}
    std::shared_ptr<const WorldData> data_;
};

}  // namespace talus
