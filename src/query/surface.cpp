#include "talus/surface.hpp"

#include "core/failure.hpp"
#include "query/ground_pool.hpp"
#include "query/queries.hpp"

namespace talus {
namespace {

using query::Ground;
using query::GroundPool;

template <class Query>
auto ask_one(GroundPool& pool, Patience patience, const Query& query) {
    std::invoke_result_t<Query, Ground&> result;
    try {
        result = query(GroundPool::Loan(pool, patience).ground());
    } catch (const std::exception&) {
        result.outcome = Outcome::failed;
    }
    return result;
}

template <class Queries>
Result<> ask_many(GroundPool& pool, Patience patience, std::size_t count, std::size_t results,
                  const Queries& queries) {
    return guarded([&] {
        if (count != results)
            fail("a batch of {} queries has room for {} results; make them equal", count, results);
        queries(GroundPool::Loan(pool, patience).ground());
    });
}

}  // namespace

struct Surface::State {
    State(const GroundPool::Source& world, const SurfaceSettings& settings)
        : pool(world), kernels(query::choose_kernels(settings.max_vector_bits)) {}

    GroundPool pool;
    const query::Kernels& kernels;
};

Surface::Surface(const World& world, const SurfaceSettings& settings)
    : state_(std::make_shared<State>(world, settings)) {}

Surface::Surface(const LiveWorld& world, const SurfaceSettings& settings)
    : state_(std::make_shared<State>(world, settings)) {}

World Surface::world() const {
    return state_->pool.world();
}

GroundHeight Surface::height(glm::dvec2 position_m, Patience patience) const {
    return ask_one(state_->pool, patience,
                   [&](Ground& ground) { return query::height_at(ground, position_m); });
}

GroundPoint Surface::point(glm::dvec2 position_m, Patience patience) const {
    return ask_one(state_->pool, patience,
                   [&](Ground& ground) { return query::point_at(ground, position_m); });
}

RayHit Surface::raycast(const Ray& ray, Patience patience) const {
    return ask_one(state_->pool, patience, [&](Ground& ground) { return state_->kernels.ray(ground, ray); });
}

Sight Surface::line_of_sight(const SightLine& line, Patience patience) const {
    return ask_one(state_->pool, patience, [&](Ground& ground) {
        const Ray ray = query::ray_along(line);
        return query::sight_from(ground, ray, state_->kernels.ray(ground, ray));
    });
}

SweepHit Surface::sweep(const SphereSweep& sphere, Patience patience) const {
    return ask_one(state_->pool, patience,
                   [&](Ground& ground) { return query::sweep_sphere(ground, state_->kernels, sphere); });
}

Result<> Surface::heights(std::span<const glm::dvec2> positions_m, std::span<GroundHeight> results,
                          Patience patience) const {
    return ask_many(state_->pool, patience, positions_m.size(), results.size(),
                    [&](Ground& ground) { state_->kernels.heights(ground, positions_m, results); });
}

Result<> Surface::points(std::span<const glm::dvec2> positions_m, std::span<GroundPoint> results,
                         Patience patience) const {
    return ask_many(state_->pool, patience, positions_m.size(), results.size(),
                    [&](Ground& ground) { state_->kernels.points(ground, positions_m, results); });
}

Result<> Surface::raycast(std::span<const Ray> rays, std::span<RayHit> results, Patience patience) const {
    return ask_many(state_->pool, patience, rays.size(), results.size(),
                    [&](Ground& ground) { state_->kernels.rays(ground, rays, results); });
}

Result<> Surface::line_of_sight(std::span<const SightLine> lines, std::span<Sight> results,
                                Patience patience) const {
    return ask_many(state_->pool, patience, lines.size(), results.size(), [&](Ground& ground) {
        std::array<Ray, 64> rays;
        std::array<RayHit, rays.size()> hits;
        for (std::size_t first = 0; first < lines.size(); first += rays.size()) {
            const std::size_t count = std::min(rays.size(), lines.size() - first);
            std::ranges::transform(lines.subspan(first, count), rays.begin(), query::ray_along);
            state_->kernels.rays(ground, {rays.data(), count}, {hits.data(), count});
            for (std::size_t i = 0; i < count; ++i)
                results[first + i] = query::sight_from(ground, rays[i], hits[i]);
        }
    });
}

Result<> Surface::sweep(std::span<const SphereSweep> spheres, std::span<SweepHit> results,
                        Patience patience) const {
    return ask_many(state_->pool, patience, spheres.size(), results.size(), [&](Ground& ground) {
        std::ranges::transform(spheres, results.begin(), [&](const SphereSweep& sphere) {
            return query::sweep_sphere(ground, state_->kernels, sphere);
        });
    });
}

}  // namespace talus
