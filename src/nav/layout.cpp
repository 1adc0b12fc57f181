#include "nav/layout.hpp"

#include <glm/trigonometric.hpp>
#include <numbers>

#include "core/failure.hpp"
#include "nav/plane.hpp"

namespace talus::nav {
namespace {

constexpr double max_inset_fraction = 0.45;
constexpr double max_radius_cells = 16;
constexpr double max_samples_a_cell = 16;
constexpr double max_cells_a_sample = 256;
constexpr double max_ledge_samples = 8;
constexpr double rounding = 1e-9;

void check_water(const NavWater& water) {
    if (!std::isfinite(water.level_m)) fail("the water's level is {}; it must be finite", water.level_m);
    check_range("the deepest walkable water", water.max_depth_m, 0, INFINITY);
    if (water.costs.size() > max_water_costs)
        fail("there are {} water costs; the most is {}", water.costs.size(), max_water_costs);
    double above_m = 0;
    for (const WaterCost& band : water.costs) {
        check_range("the depth of a water cost", band.from_depth_m, above_m, 2 * max_height_m);
        check_range("a water cost", band.cost, 0.01, 1000);
        above_m = band.from_depth_m;
    }
}

void check_settings(const NavSettings& settings) {
    const Agent& agent = settings.agent;
    check_range("the agent's radius", agent.radius_m, 0, 1e4);
    check_range("the agent's height", agent.height_m, 0.01, 1e4);
    check_range("the agent's slope", agent.slope_degrees, 1, 85);
    check_range("the agent's step", agent.step_m, 0, agent.height_m);
    if (settings.layer_costs.size() > max_layers)
        fail("there are {} layer costs; a world has up to {} layers", settings.layer_costs.size(),
             max_layers);
    for (const double cost : settings.layer_costs)
        if (cost != INFINITY) check_range("a layer's cost", cost, 0.01, 1000);
    if (settings.water) check_water(*settings.water);
    if (settings.fine_cell_m) check_range("the navmesh's fine cell", *settings.fine_cell_m, 1e-3, 1e6);
}

double cell_for(double spacing_m, const NavSettings& settings) {
    const double radius_samples = settings.agent.radius_m / spacing_m;
    double samples = std::clamp(std::floor(radius_samples / 2), 1.0, max_samples_a_cell);
    // Too wide for an inset alone, and a whole cell from each side would close gaps that the agent fits.
    if (radius_samples > max_inset_fraction && radius_samples < 1) samples = 0.5;
    if (settings.cell_m) {
        check_range("the navmesh's cell", *settings.cell_m, spacing_m / max_cells_a_sample,
                    spacing_m * max_samples_a_cell);
        samples = *settings.cell_m / spacing_m;
    }
    const double cell_m =
        samples >= 1 ? spacing_m * std::round(samples) : spacing_m / std::round(1 / samples);
    if (settings.agent.radius_m > max_radius_cells * cell_m)
        fail("the agent's radius of {} m is over {} cells of {} m; use a larger cell or a coarser map",
             settings.agent.radius_m, max_radius_cells, cell_m);
    return cell_m;
}

Resolution resolution_of(glm::dvec2 cell_m, int parts, double radius_m) {
    Resolution result{.parts = parts, .part_m = cell_m / static_cast<double>(parts)};
    for (const int axis : {0, 1}) {
        const double rest = glm::fract(radius_m / result.part_m[axis] + rounding);
        const double units = rest < max_inset_fraction ? std::ceil(rest * cell_units / parts) : 1;
        result.inset_units[axis] = std::max(1, static_cast<int>(units));
    }
    const glm::dvec2 inset_m = glm::dvec2(result.inset_units) * cell_m / double{cell_units};
    for (int row = 0;; ++row) {
        const double gap_m = row == 0 ? 0 : (row - 1) * result.part_m.y + inset_m.y;
        if (row > 0 && gap_m >= radius_m) break;
        const double free_m = std::sqrt(radius_m * radius_m - gap_m * gap_m) - inset_m.x;
        result.free_parts.push_back(static_cast<int>(std::ceil(free_m / result.part_m.x)));
    }
    // One more for the outline, which looks across the tile's side, and one for the ends of slits there.
    result.border_parts = std::max(result.free_parts[0], static_cast<int>(result.free_parts.size()) - 1) + 2;
    return result;
}

std::vector<double> area_costs_of(const NavSettings& settings) {
    std::vector<double> costs(first_water_area, 1);
    std::ranges::copy(settings.layer_costs, costs.begin() + first_layer_area);
    if (settings.water)
        for (const WaterCost& band : settings.water->costs) costs.push_back(band.cost);
    return costs;
}

}  // namespace

void check_range(const char* name, double value, double least, double most) {
    if (std::isnan(value) || value < least || value > most)
        fail("{} is {}; it must be from {} to {}", name, value, least, most);
}

Layout::Layout(const WorldInfo& world, NavSettings wanted) : settings(std::move(wanted)) {
    check_settings(settings);
    const Agent& agent = settings.agent;
    const glm::dvec2 spacing_m = world.shape.spacing_m;
    info.cell_m = {cell_for(spacing_m.x, settings), cell_for(spacing_m.y, settings)};
    sample_m = glm::min(info.cell_m, spacing_m);
    samples_a_cell = glm::round(info.cell_m / sample_m);

    max_gradient = std::tan(glm::radians(agent.slope_degrees)) * (1 + rounding);
    // A sample that is too steep rises by at least this, from its lowest corner to its highest.
    const double least_rise_m = max_gradient * std::min(sample_m.x, sample_m.y) / std::numbers::sqrt2;
    if (agent.step_m > least_rise_m)
        ledge_samples = static_cast<int>(std::min(std::ceil(agent.step_m / least_rise_m), max_ledge_samples));

    const double fine_m = settings.fine_cell_m.value_or(std::max(agent.radius_m / 2, 1e-3));
    const double parts = std::ceil(std::max(info.cell_m.x, info.cell_m.y) / fine_m - rounding);
    plain = resolution_of(info.cell_m, 1, agent.radius_m);
    fine =
        resolution_of(info.cell_m, static_cast<int>(std::clamp<double>(parts, 1, max_parts)), agent.radius_m);
    border_cells = std::max(plain.border_parts, (fine.border_parts + fine.parts - 1) / fine.parts);

    info.fine_cell_m = fine.part_m;
    info.tile_m = info.cell_m * double{tile_cells};
    info.tiles = glm::ceil(world.shape.extent_m() / info.tile_m - rounding);
    info.origin_m = world.origin_m;
    info.region = {from_above(world.origin_m), from_above(world.origin_m) + world.shape.extent_m()};
    info.area_costs = area_costs_of(settings);
}

GridRect Layout::tiles_in(const Region& region) const {
    const glm::dvec2 first_m = glm::max(glm::min(region.from_m, region.to_m), info.region.from_m);
    const glm::dvec2 last_m = glm::min(glm::max(region.from_m, region.to_m), info.region.to_m);
    if (first_m.x > last_m.x || first_m.y > last_m.y) return {};
    const auto tile_at = [&](glm::dvec2 position_m) {
        return glm::min(glm::ivec2((position_m - info.region.from_m) / info.tile_m), info.tiles - 1);
    };
    return {tile_at(first_m), tile_at(last_m) + 1};
}

GridRect Layout::tiles_changed_by(const Region& region) const {
    const glm::dvec2 reach_m = info.cell_m * (border_cells + 1.0) + sample_m * (ledge_samples + 1.0);
    return tiles_in({region.from_m - reach_m, region.to_m + reach_m});
}

GridRect Layout::tiles_asked_for(const Region& region) const {
    const bool is_finite = std::isfinite(region.from_m.x + region.from_m.y + region.to_m.x + region.to_m.y);
    const GridRect tiles = is_finite ? tiles_in(region) : GridRect();
    if (tiles.is_empty())
        fail("the region from {}, {} to {}, {} is {}", region.from_m.x, region.from_m.y, region.to_m.x,
             region.to_m.y, is_finite ? "off the map" : "not finite");
    return tiles;
}

std::uint8_t Layout::area_of(int layer, double middle_m, double lowest_m) const {
    if (const std::optional<NavWater>& water = settings.water) {
        if (water->level_m - lowest_m > water->max_depth_m) return blocked_area;
        for (auto band = std::ssize(water->costs) - 1; band >= 0; --band)
            if (water->level_m - middle_m > water->costs[band].from_depth_m)
                return static_cast<std::uint8_t>(first_water_area + band);
    }
    const double cost = layer < 0 ? 1 : info.area_costs[first_layer_area + layer];
    if (cost == INFINITY) return blocked_area;
    return static_cast<std::uint8_t>(cost == 1 ? 0 : first_layer_area + layer);
}

}  // namespace talus::nav
