#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

#include "talus/appearance.hpp"
#include "talus/height_grid.hpp"
#include "talus/height_source.hpp"
#include "talus/job_system.hpp"
#include "talus/provenance.hpp"
#include "talus/reader.hpp"
#include "talus/region.hpp"
#include "talus/result.hpp"
#include "talus/world_info.hpp"

namespace talus {

class WorldData;

struct WorldSettings {
    /// The most that decoded tiles may take in RAM. Those used longest ago go first. The heights that a
    /// renderer has on its GPU stay, and take up to 36% of it.
    std::size_t cache_bytes = std::size_t{1024} << 20;
    /// Instead of the one in the file. Within `max_origin_m` of zero.
    std::optional<glm::dvec3> origin_m;
    /// Loads tiles, and helps with all long work on this world: saves, exports, checks and navmeshes. Without
    /// it, the world starts threads of its own when it needs them, which end when they are idle.
    JobSystem run_job;
};

/// Since the world was opened.
struct LoadStatistics {
    std::size_t cached_bytes = 0;  ///< What decoded tiles take in RAM now.
    std::uint64_t reads = 0;       ///< Of one tile, or of several that lie together.
    std::uint64_t read_bytes = 0;
    std::uint64_t failures = 0;  ///< Each try at each tile counts.
    std::optional<Error> last_failure;
    std::size_t edited_bytes = 0;  ///< What edits take in RAM beside the tiles.
};

struct Footing {
    double height_m = 0;  ///< In a hole, that of the ground that an edit cut out, or of a smooth sheet.
    bool is_hole = false;
    bool is_filled = false;  ///< A filled void has a share in the height, which is therefore made up.
};

/// What a world knows of one sample, besides its height. A void that makes a hole has both flags.
struct SampleFlags {
    bool is_hole : 1 = false;    ///< The cells around it are holes.
    bool is_filled : 1 = false;  ///< It was a void: its height is made up, and no edit has changed it since.
};

struct HeightEstimate {
    double height_m = 0;
    bool is_exact = false;
};

/// A terrain: a pyramid of height tiles with their bounds and errors. Its surface is the bilinear
/// interpolation of its samples, plus any detail displacement. A World is a cheap handle; copies share their
/// data, and any thread may use it. It never changes: a `LiveWorld` makes a new one for each edit.
class World {
public:
    /// Reads the header and directory of a `.talus` file. Tiles are read, and checked, when first needed.
    [[nodiscard]] static Result<World> open(const std::filesystem::path& path,
                                            const WorldSettings& settings = {});
    [[nodiscard]] static Result<World> open(std::shared_ptr<const Reader> reader,
                                            const WorldSettings& settings = {});

    /// Builds a world from heights in metres, row by row from the north, kept to half a millimetre.
    /// NaN marks a void, and `voids` says what becomes of it.
    [[nodiscard]] static Result<World> from_heights(std::span<const float> heights_m, const GridShape& shape,
                                                    const WorldSettings& settings = {},
                                                    Voids voids = Voids::automatic);

    /// Builds a world that holds the grid's heights exactly.
    [[nodiscard]] static Result<World> from_grid(const HeightGrid& grid, const WorldSettings& settings = {});

    /// The same heights under another appearance, as a world with a cache of its own. Paint follows its
    /// layer's name, or a rename. Where the appearance lacks that name it is kept, as
    /// `AppearanceInfo::hidden_paint`.
    [[nodiscard]] Result<World> with(const Appearance& appearance,
                                     std::span<const LayerRename> renames = {}) const;

    /// Writes a `.talus` file, with the appearance. On failure an older file of that name is untouched.
    [[nodiscard]] Result<> save(const std::filesystem::path& path, const ProgressCallback& progress = {},
                                const Provenance& provenance = {}) const;

    /// Reads what wrote the world's file.
    [[nodiscard]] Result<Provenance> provenance() const;

    /// Reads every byte of the world's file against its checksums.
    [[nodiscard]] Result<> verify() const;

    const WorldInfo& info() const;

    const AppearanceInfo& appearance_info() const;
    /// To give it to another world. It keeps this one's file open.
    Appearance appearance() const;

    LoadStatistics load_statistics() const;

    /// 0 unless a `LiveWorld` has edited it.
    std::uint64_t revision() const;
    /// Squares of `change_cells` a side, cut to the map, that hold all that has been edited after a revision
    /// of the same `LiveWorld`.
    std::vector<Region> changes_since(std::uint64_t revision) const;
    static constexpr int change_cells = change_square_cells;

    /// The surface's height in metres at (x, z). It waits for the tile. Nothing off the map, in a hole, or
    /// where the tile cannot be read.
    std::optional<double> height_at(glm::dvec2 position_m) const;

    /// The same, but it tells those three apart: nothing off the map, and an error for such a tile.
    [[nodiscard]] Result<std::optional<Footing>> footing_at(glm::dvec2 position_m) const;

    /// These two wait for their tiles, and take the nearest point of the map. The layers' weights sum to 1,
    /// and are those before blending by height. The occlusion is as `Show::ao` has it near by.
    [[nodiscard]] Result<std::array<float, max_layers>> layer_weights_at(glm::dvec2 position_m) const;
    [[nodiscard]] Result<float> ambient_occlusion_at(glm::dvec2 position_m) const;

    /// The height from the finest level that is in RAM, with holes covered, for a thread that must not wait.
    /// The exact tile of the latest such call starts to load.
    std::optional<HeightEstimate> estimate_height(glm::dvec2 position_m) const;

    /// Every sample of a level, up to `max_built_samples`, with holes covered. Level L's sample i is level
    /// 0's sample min(i * 2^L, width - 1).
    [[nodiscard]] Result<HeightGrid> read_grid(int level = 0) const;

    /// Fills `codes`, row by row, with the samples of a rectangle that lies on the map. Those that make holes
    /// are `HeightGrid::void_code`. It reads past the cache, on all cores, a tile of 256x256 cells at a time.
    [[nodiscard]] Result<> read_samples(glm::ivec2 first, glm::ivec2 size,
                                        std::span<std::int32_t> codes) const;
    /// The same, but every sample has the height that is stored for it, in a hole too, and its flags.
    [[nodiscard]] Result<> read_samples(glm::ivec2 first, glm::ivec2 size, std::span<std::int32_t> codes,
                                        std::span<SampleFlags> flags) const;

    /// For Talus's other libraries.
    const WorldData& data() const { return *data_; }
    explicit World(std::shared_ptr<const WorldData> data) : data_(std::move(data)) {}

private:
    std::shared_ptr<const WorldData> data_;
};

}  // namespace talus
