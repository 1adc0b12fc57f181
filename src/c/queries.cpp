#include <algorithm>

#include "c/world_handle.hpp"
#include "talus/collider.hpp"

using namespace talus;
using namespace talus::c;

struct talus_collider {
    TriangleCollider mesh;
};

namespace {

// The host's arrays go to the kernels as they are, so the C++ structs must keep the frozen layouts.
#define TALUS_SAME_FIELD(C, Own, field) static_assert(offsetof(C, field) == offsetof(Own, field))
TALUS_SAME_FIELD(talus_ground_height, GroundHeight, outcome);
TALUS_SAME_FIELD(talus_ground_height, GroundHeight, is_exact);
TALUS_SAME_FIELD(talus_ground_height, GroundHeight, is_filled);
TALUS_SAME_FIELD(talus_ray, Ray, direction);
TALUS_SAME_FIELD(talus_ray, Ray, max_distance_m);
TALUS_SAME_FIELD(talus_ray_hit, RayHit, point_m);
TALUS_SAME_FIELD(talus_ray_hit, RayHit, normal);
TALUS_SAME_FIELD(talus_ray_hit, RayHit, outcome);
TALUS_SAME_FIELD(talus_ray_hit, RayHit, is_exact);
TALUS_SAME_FIELD(talus_ray_hit, RayHit, is_from_below);
TALUS_SAME_FIELD(talus_ray_hit, RayHit, is_invalid);
TALUS_SAME_FIELD(talus_sight_line, SightLine, to_m);
TALUS_SAME_FIELD(talus_sight, Sight, is_exact);
TALUS_SAME_FIELD(talus_sweep, SphereSweep, radius_m);
TALUS_SAME_FIELD(talus_sweep_hit, SweepHit, overlap_m);
TALUS_SAME_FIELD(talus_sweep_hit, SweepHit, contact_m);
TALUS_SAME_FIELD(talus_sweep_hit, SweepHit, normal);
TALUS_SAME_FIELD(talus_sweep_hit, SweepHit, outcome);
TALUS_SAME_FIELD(talus_sweep_hit, SweepHit, is_exact);
TALUS_SAME_FIELD(talus_sweep_hit, SweepHit, is_invalid);
#undef TALUS_SAME_FIELD
static_assert(static_cast<int>(Outcome::miss) == TALUS_OUTCOME_MISS &&
              static_cast<int>(Outcome::failed) == TALUS_OUTCOME_FAILED &&
              static_cast<int>(Outcome::underground) == TALUS_OUTCOME_UNDERGROUND &&
              static_cast<int>(Outcome::invalid) == TALUS_OUTCOME_INVALID &&
              static_cast<int>(Patience::none) == TALUS_PATIENCE_NONE);

template <class Own, class C>
std::span<Own> viewed_as(C* array, std::size_t count, const char* name) {
    static_assert(sizeof(Own) == sizeof(C) && alignof(Own) == alignof(C) &&
                  std::is_trivially_copyable_v<Own>);
    check_count(count, sizeof(C), name);
    return {reinterpret_cast<Own*>(count > 0 ? not_null(array, name) : array), count};
}

[[noreturn]] void fail_for_queries(const talus_world& world, std::ptrdiff_t failed, std::size_t count) {
    const std::optional<Error> cause = world.live.now().load_statistics().last_failure;
    if (!cause) fail("{} of {} queries failed: a sweep took too many steps; shorten it", failed, count);
    fail("{} of {} queries failed; the last tile that could not be read: {}", failed, count, cause->message);
}

template <class Question, class Answer>
using Batch = Result<> (Surface::*)(std::span<const Question>, std::span<Answer>, Patience) const;

template <class Question, class Answer>
talus_status ask(Batch<Question, Answer> batch, const talus_world* world, const auto* questions,
                 std::size_t count, talus_patience patience, auto* answers) {
    return with_status([&] {
        const Surface& surface = not_null(world, "the world")->surface;
        const auto results = viewed_as<Answer>(answers, count, "the array of answers");
        value_or_fail((surface.*batch)(viewed_as<const Question>(questions, count, "the array of queries"),
                                       results, enum_up_to(Patience::none, patience, "talus_patience")));
        if (const auto failed = std::ranges::count(results, Outcome::failed, &Answer::outcome))
            fail_for_queries(*world, failed, count);
    });
}

}  // namespace

talus_status talus_query_heights(const talus_world* world, const talus_xz* positions_m, size_t count,
                                 talus_patience patience, talus_ground_height* answers) {
    return ask(&Surface::heights, world, positions_m, count, patience, answers);
}

talus_status talus_query_points(const talus_world* world, const talus_xz* positions_m, size_t count,
                                talus_patience patience, talus_ground_point* answers) {
    return ask(&Surface::points, world, positions_m, count, patience, answers);
}

talus_status talus_query_rays(const talus_world* world, const talus_ray* rays, size_t count,
                              talus_patience patience, talus_ray_hit* answers) {
    return ask<Ray, RayHit>(&Surface::raycast, world, rays, count, patience, answers);
}

talus_status talus_query_sight(const talus_world* world, const talus_sight_line* lines, size_t count,
                               talus_patience patience, talus_sight* answers) {
    return ask<SightLine, Sight>(&Surface::line_of_sight, world, lines, count, patience, answers);
}

talus_status talus_query_sweeps(const talus_world* world, const talus_sweep* sweeps, size_t count,
                                talus_patience patience, talus_sweep_hit* answers) {
    return ask<SphereSweep, SweepHit>(&Surface::sweep, world, sweeps, count, patience, answers);
}

talus_status talus_collider_create(const talus_world* world, const talus_region* region, double max_error_m,
                                   talus_collider** collider) {
    return create_handle(collider, [&] {
        const World now = not_null(world, "the world")->live.now();
        const talus_region& given = *not_null(region, "the region");
        const ColliderSettings settings{{from_c(given.from_m), from_c(given.to_m)}, max_error_m};
        return std::make_unique<talus_collider>(talus_collider{value_or_fail(make_triangles(now, settings))});
    });
}

talus_status talus_collider_get_mesh(const talus_collider* collider, talus_mesh* mesh) {
    return with_status([&] {
        const TriangleCollider& own = not_null(collider, "the collider")->mesh;
        Output(mesh, "talus_mesh")
            .fill({.vertex_count = static_cast<std::uint32_t>(own.vertices_m.size()),
                   .triangle_count = static_cast<std::uint32_t>(own.triangles.size()),
                   .vertices_m = reinterpret_cast<const float*>(own.vertices_m.data()),
                   .indices = reinterpret_cast<const std::uint32_t*>(own.triangles.data()),
                   .origin_m = to_c(own.origin_m),
                   .error_m = own.error_m});
    });
}

void talus_collider_destroy(talus_collider* collider) {
    delete collider;
}
