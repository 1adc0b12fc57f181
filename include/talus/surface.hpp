#pragma once

// Gameplay's view of a world: the same surface that is drawn, with its displacement and its holes. Positions
// are the host's. The surface is a sheet with two sides and no thickness; the map's edges and its holes have
// no walls.

#include <cmath>
#include <cstdint>
#include <memory>
#include <span>

#include <glm/vec3.hpp>

#include "talus/live_world.hpp"

namespace talus {

/// What a query does about a tile that is not in RAM.
enum class Patience : std::uint8_t {
    wait,  ///< It loads the tile.
    none   ///< It answers at once from coarser data and says so. The tile starts to load.
};

enum class Outcome : std::uint8_t {
    hit,
    miss,    ///< Off the map, in a hole, past the ground, or for an argument that is no number.
    failed,  ///< A tile could not be read, and `World::load_statistics` has the cause; or see
             ///< `max_sweep_steps`.
    /// Only for a sight line: it crosses no ground, but both its ends are under it, or it runs under it from
    /// one hole to another. Solid ground hides one end from the other, but a host that has caves there can
    /// ask those.
    underground,
    /// Only for a sight line: an end is no finite number, or both are beyond `max_ray_origin_m`.
    invalid
};

struct GroundHeight {
    double height_m = 0;
    Outcome outcome = Outcome::miss;
    bool is_exact = true;
    /// A filled void contributes to the height, so it is made up. Coarser data cannot tell, and gives false.
    bool is_filled = false;

    explicit operator bool() const { return outcome == Outcome::hit; }
};

struct GroundPoint : GroundHeight {
    glm::dvec3 normal{0, 1, 0};  ///< The surface's own, which turns sharply at the sides of a cell.
    /// The one of greatest weight, or -1 in an answer that is not exact. The built-in materials are plants 0,
    /// rock 1 and snow 2.
    int layer = -1;
};

struct Ray {
    glm::dvec3 origin_m{0, 0, 0};
    glm::dvec3 direction{0, -1, 0};  ///< Of any length but 0.
    double max_distance_m = INFINITY;
};

/// Along each axis. From further off, doubles cannot place a ray to a millimetre.
inline constexpr double max_ray_origin_m = 1e12;

/// A ray that starts on the surface hits at 0. One from under the ground hits where it comes out.
struct RayHit {
    double distance_m = 0;
    glm::dvec3 point_m{0, 0, 0};
    glm::dvec3 normal{0, 1, 0};  ///< The surface's, so it points up even for a hit from below.
    Outcome outcome = Outcome::miss;
    bool is_exact = true;
    bool is_from_below = false;
    /// A miss that says nothing of the ground: the ray has a NaN, a direction that is zero or infinite, a
    /// negative length, or an origin beyond `max_ray_origin_m`.
    bool is_invalid = false;

    explicit operator bool() const { return outcome == Outcome::hit; }
};

/// Its first and last `sight_margin_m` do not count, so that an end may lie on the ground.
struct SightLine {
    glm::dvec3 from_m{0, 0, 0};
    glm::dvec3 to_m{0, 0, 0};
};
inline constexpr double sight_margin_m = 1e-3;

struct Sight {
    Outcome outcome = Outcome::miss;  ///< `hit` if the ground is in the way.
    bool is_exact = true;

    bool is_clear() const { return outcome == Outcome::miss; }
};

struct SphereSweep {
    Ray path;             ///< Of the centre. A `max_distance_m` of 0 only tests for overlap.
    double radius_m = 0;  ///< From 0 to `max_sweep_radius_m`.
};
inline constexpr double max_sweep_radius_m = 1e6;
/// A sweep fails rather than look into more squares of ground than this. It takes some dozens as a rule.
inline constexpr int max_sweep_steps = 1 << 20;

struct SweepHit {
    double distance_m = 0;  ///< How far the centre gets.
    /// For a sphere that starts in the surface: how deep. The contact is then the point nearest its centre.
    double overlap_m = 0;
    glm::dvec3 contact_m{0, 0, 0};
    glm::dvec3 normal{0, 1, 0};  ///< From the contact towards the centre.
    Outcome outcome = Outcome::miss;
    bool is_exact = true;
    bool is_invalid = false;  ///< As for a ray, or the radius is out of range.

    explicit operator bool() const { return outcome == Outcome::hit; }
};

struct SurfaceSettings {
    /// The widest SIMD to use, where the processor has it. With 0, every x86-64 gives the same bits.
    int max_vector_bits = 512;
};

/// A cheap handle that many threads may call at once. One that is made from a `LiveWorld` answers each call
/// from the world as it then stands.
class Surface {
public:
    explicit Surface(const World& world, const SurfaceSettings& settings = {});
    explicit Surface(const LiveWorld& world, const SurfaceSettings& settings = {});

    World world() const;

    GroundHeight height(glm::dvec2 position_m, Patience patience = Patience::wait) const;
    GroundPoint point(glm::dvec2 position_m, Patience patience = Patience::wait) const;
    RayHit raycast(const Ray& ray, Patience patience = Patience::wait) const;
    Sight line_of_sight(const SightLine& line, Patience patience = Patience::wait) const;
    SweepHit sweep(const SphereSweep& sphere, Patience patience = Patience::wait) const;

    /// A batch fails if its spans differ in length, or memory runs out. All of it sees one revision of the
    /// world. Rays that run side by side are quickest in runs of 64, such as squares of 8x8 pixels.
    [[nodiscard]] Result<> heights(std::span<const glm::dvec2> positions_m, std::span<GroundHeight> results,
                                   Patience patience = Patience::wait) const;
    [[nodiscard]] Result<> points(std::span<const glm::dvec2> positions_m, std::span<GroundPoint> results,
                                  Patience patience = Patience::wait) const;
    [[nodiscard]] Result<> raycast(std::span<const Ray> rays, std::span<RayHit> results,
                                   Patience patience = Patience::wait) const;
    [[nodiscard]] Result<> line_of_sight(std::span<const SightLine> lines, std::span<Sight> results,
                                         Patience patience = Patience::wait) const;
    [[nodiscard]] Result<> sweep(std::span<const SphereSweep> spheres, std::span<SweepHit> results,
                                 Patience patience = Patience::wait) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace talus
