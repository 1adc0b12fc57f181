#pragma once

// Where an agent can walk, and routes between two places. Positions and heights are the host's.

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include <glm/vec3.hpp>

#include "talus/live_world.hpp"

class dtNavMesh;

namespace talus {

struct Agent {
    double radius_m = 0.4;
    double height_m = 1.8;
    double step_m = 0.4;        ///< The highest ledge that it climbs or steps down from: up to its height.
    double slope_degrees = 45;  ///< The steepest that it walks on: from 1 to 85.
};

/// Costs are for a metre as seen from above, from 0.01 to 1,000. Plain ground and floors cost 1.
struct WaterCost {
    double from_depth_m = 0;
    double cost = 1;
};

inline constexpr std::size_t max_water_costs = 8;

struct NavWater {
    double level_m = 0;
    double max_depth_m = 1;  ///< Nothing deeper is walkable. It may be infinite.
    /// By rising depth. Each holds down to the next, in place of the layer's cost.
    std::vector<WaterCost> costs{{0, 2}, {0.5, 4}};
};

struct NavSettings {
    Agent agent;
    /// By the layer of greatest weight. Those left out cost 1, and an infinite cost forbids a layer.
    std::vector<double> layer_costs;
    std::optional<NavWater> water;
    /// It is rounded to a whole part or multiple of the spacing. If empty, it follows the map and the agent.
    std::optional<double> cell_m;
    /// For tiles with structures: a whole part of the cell, down to an eighth. If empty, half the radius.
    std::optional<double> fine_cell_m;
    /// The most that finished tiles may take. Those used longest ago go first.
    std::size_t cache_bytes = std::size_t{128} << 20;
};

struct NavInfo {
    glm::dvec2 cell_m{0, 0};
    glm::dvec2 fine_cell_m{0, 0};  ///< In tiles that hold a building or an obstacle.
    glm::dvec2 tile_m{0, 0};
    glm::ivec2 tiles{0, 0};
    Region region;  ///< The whole map.
    /// Detour's floats count from here, in a file and in a `DetourMesh`: it is the world's origin.
    glm::dvec3 origin_m{0, 0, 0};
    /// By Detour's area: 0 is plain, 1 + n is layer n if that does not cost 1, and 17 + n is water cost n.
    std::vector<double> area_costs;
};

/// Triangles of either winding, to be walked on and under. They may lie under the ground too.
struct Building {
    std::vector<glm::dvec3> vertices_m;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

inline constexpr std::size_t max_building_triangles = std::size_t{1} << 20;

/// An obstacle is never walked on or in. It blocks what lies between its top and an agent's height below it.
struct BoxObstacle {
    glm::dvec3 centre_m{0, 0, 0};
    glm::dvec3 size_m{0, 0, 0};
    glm::dvec2 along{1, 0};  ///< The (x, z) direction of its x side, of any length.
};

struct CylinderObstacle {
    glm::dvec3 base_m{0, 0, 0};  ///< The centre of its bottom.
    double radius_m = 0;
    double height_m = 0;
};

using Structure = std::variant<Building, BoxObstacle, CylinderObstacle>;
enum class StructureId : std::uint64_t {};

enum class PathStatus : std::uint8_t {
    reached,
    unreachable,         ///< There is no way. The route ends as near to the goal as the search came.
    start_not_walkable,  ///< There is no route.
    goal_not_walkable,   ///< There is no route.
    search_limit         ///< There may be a way. The route ends as near to the goal as the search came.
};

/// A few words for a user, such as "the goal is unreachable".
const char* describe(PathStatus status);

struct PathSettings {
    /// How far an end may be moved to find walkable ground: up to a tile. If empty, 1.4 times the agent's
    /// radius and a cell's diagonal; a fine cell's, where the ground under that end is not walkable.
    std::optional<double> reach_m;
    /// The search gives up when it has looked at this many. It holds them all until it ends.
    int max_tiles = 16'384;
    /// Is asked for each tile, with the fraction of `max_tiles` that is spent.
    ProgressCallback progress;
};

struct Route {
    PathStatus status = PathStatus::start_not_walkable;
    /// On the surface or on a floor, and close enough together for the line to follow it.
    std::vector<glm::dvec3> points_m;
    double length_m = 0;  ///< Along the points.
    double cost = 0;
    int searched_tiles = 0;
};

struct NavPolygon {
    /// Convex from above. Points between its corners make the sides follow the ground.
    std::vector<glm::dvec3> outline_m;
    double cost = 1;
    int area = 0;           ///< See `NavInfo::area_costs`.
    bool is_floor = false;  ///< On a building, not on the ground.
};

struct NavStatistics {
    std::uint64_t built_tiles = 0;  ///< Since the navmesh was made. Each rebuilding counts.
    std::size_t cached_tiles = 0;
    std::size_t cached_bytes = 0;
};

struct SavedNavmesh {
    int tiles = 0;  ///< Those with nothing to walk on are left out.
    std::uint64_t polygons = 0;
    std::uint64_t bytes = 0;
    /// False if Detour's 32-bit references cannot name them all at once. The file is whole, but a host must
    /// add tiles as it needs them; a smaller region or a larger cell avoids that.
    bool fits_one_mesh = true;
};

/// A tiled navmesh for one kind of agent. Tiles are built when first needed, and again after an edit or a
/// structure has touched them. It is a cheap handle: copies share it, and many threads may call it at once.
/// No call waits for a tile that another is building.
class Navmesh {
public:
    /// These build nothing yet.
    [[nodiscard]] static Result<Navmesh> create(const World& world, const NavSettings& settings = {});
    [[nodiscard]] static Result<Navmesh> create(const LiveWorld& world, const NavSettings& settings = {});

    const NavInfo& info() const;
    NavStatistics statistics() const;
    /// Rises with each edit of the world, and each structure that is added or removed.
    std::uint64_t revision() const;

    [[nodiscard]] Result<StructureId> add(Structure structure);
    [[nodiscard]] Result<> remove(StructureId id);

    /// Between two (x, z), on the ground or the floor nearest to it. A place off the map is an error.
    [[nodiscard]] Result<Route> find_path(glm::dvec2 from_m, glm::dvec2 to_m,
                                          const PathSettings& settings = {}) const;
    /// The heights choose among the ground and the floors.
    [[nodiscard]] Result<Route> find_path(glm::dvec3 from_m, glm::dvec3 to_m,
                                          const PathSettings& settings = {}) const;

    /// Builds up to `max_tiles` of the region's tiles that are not ready, from its centre outwards, and gives
    /// the number that are still missing. It fails if the cache cannot hold the region.
    [[nodiscard]] Result<int> build(const Region& region,
                                    int max_tiles = std::numeric_limits<int>::max()) const;
    /// Those of the ready tiles that touch the region. It builds nothing. Here as elsewhere, a region that is
    /// wholly off the map is an error.
    [[nodiscard]] Result<std::vector<NavPolygon>> polygons(const Region& region) const;

    /// Writes the tiles that touch the region, or all, as a Detour tile set ('MSET'). It works on all cores
    /// and holds only a few tiles at a time. On failure an older file of that name is untouched.
    [[nodiscard]] Result<SavedNavmesh> save(const std::filesystem::path& path,
                                            const std::optional<Region>& region = {},
                                            const ProgressCallback& progress = {}) const;

private:
    friend class DetourMesh;
    struct State;
    explicit Navmesh(std::shared_ptr<State> state) : state_(std::move(state)) {}
    std::shared_ptr<State> state_;
};

/// Part of a navmesh as Detour's own, for a host's `dtCrowd` or `dtNavMeshQuery`. It changes only in
/// `update`. Every polygon has the flags 1. Link `talus::detour` for Detour's headers.
class DetourMesh {
public:
    /// It starts empty. Detour shares 22 bits between tiles and polygons: with 1,024 tiles, each may have
    /// 4,096 polygons.
    [[nodiscard]] static Result<DetourMesh> create(const Navmesh& navmesh, int max_tiles = 1024);

    DetourMesh(DetourMesh&& other) noexcept;
    DetourMesh& operator=(DetourMesh&& other) noexcept;
    ~DetourMesh();

    /// Drops the tiles outside the region, builds up to `max_tiles` of those in it that are missing or out
    /// of date, and gives the number that are still to do. An old tile stays until its turn comes.
    [[nodiscard]] Result<int> update(const Region& region, int max_tiles = std::numeric_limits<int>::max());

    /// The same for as long as this lives.
    dtNavMesh* get() const;

private:
    struct State;
    explicit DetourMesh(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace talus
