#include "settings/tables.hpp"
#include "terrain/format/records.hpp"
#include "water/water_data.hpp"

namespace talus {
namespace {

constexpr double beyond_horizon_m = 1e10;

Region region_of(const WaterSettings& settings, const Bed& bed) {
    if (settings.kind == WaterKind::ocean)
        return {glm::dvec2(-beyond_horizon_m), glm::dvec2(beyond_horizon_m)};
    if (!settings.region) return {{0, 0}, bed.extent_m};
    const glm::dvec2 corner_m(bed.origin_m.x, bed.origin_m.z);
    return {glm::min(settings.region->from_m, settings.region->to_m) - corner_m,
            glm::max(settings.region->from_m, settings.region->to_m) - corner_m};
}

/// The mean way that the wind has come, over a region.
double fetch_m(const Region& region) {
    const glm::dvec2 size_m = region.to_m - region.from_m;
    return (size_m.x + size_m.y) / 4;
}

void check_region(const WaterSettings& settings) {
    if (!settings.region) return;
    if (settings.kind == WaterKind::ocean)
        fail("an ocean has no region; make it a lake, or leave the region out");
    for (int axis = 0; axis < 2; ++axis)
        if (std::abs(settings.region->to_m[axis] - settings.region->from_m[axis]) < 0.01)
            fail("the lake's region is under 1 cm wide; give two opposite corners");
}

}  // namespace

Result<> validate(const WaterSettings& settings) {
    return guarded([&] {
        const RangeCheck check;
        check("kind of water", static_cast<int>(settings.kind), 0, 1);
        check("water's level in metres", settings.level_m, -max_height_m, max_height_m);
        check_region(settings);
        check_ranges(water_table(), settings);
    });
}

WaterData::WaterData(const WaterSettings& given, std::shared_ptr<const Bed> shared_bed)
    : settings(given),
      bed(std::move(shared_bed)),
      region(region_of(settings, *bed)),
      spectrum(settings, fetch_m(region)) {}

shader::WaterBed WaterData::bed_around(glm::dvec2 zero_m) const {
    return {.texel_at_zero = zero_m / bed->spacing_m,
            .texels_per_m = 1.0 / bed->spacing_m,
            .region_m = {region.from_m - zero_m, region.to_m - zero_m},
            .last_texel = bed->depths_m.size() - 1,
            .calm_depth_m = static_cast<float>(spectrum.calm_depth_m)};
}

shader::Wave WaterData::wave_around(int index, glm::dvec2 zero_m, double time_s) const {
    const WaveTrain& train = spectrum.trains[index];
    const double turns = train.first_turns + glm::dot(train.turns_per_m, zero_m) - train.turns_per_s * time_s;
    return {.turns_per_m = train.turns_per_m,
            .phase_turns = static_cast<float>(glm::fract(turns)),
            .amplitude_m = static_cast<float>(train.amplitude_m),
            .sway_m = glm::normalize(train.turns_per_m) * train.amplitude_m * spectrum.sway_fraction,
            .wavelength_m = static_cast<float>(1 / glm::length(train.turns_per_m)),
            .steepness = static_cast<float>(train.steepness())};
}

WaterData::Column WaterData::column_at(glm::dvec2 place_m, double time_s) const {
    std::array<shader::Wave, shader::swell_count> waves{};
    for (int index = 0; index < shader::swell_count; ++index)
        waves[index] = wave_around(index, place_m, time_s);
    const shader::WaterBed around = bed_around(place_m);
    const auto fraction_at = [&](glm::vec2 rest_m) {
        return shader::wave_share(around, {bed->depths_m.values().data(), bed->depths_m.width()}, rest_m);
    };
    const auto swell_at = [&](glm::vec2 rest_m) {
        shader::WaveSum sum = shader::still_water();
        const float fraction = fraction_at(rest_m);
        for (const shader::Wave& wave : waves) sum = shader::add_wave(sum, wave, rest_m, fraction);
        // Calming tilts the surface too.
        const float step_m = around.calm_depth_m / 16;
        const glm::vec3 per_fraction = sum.offset_m / std::max(fraction, 1e-9f) / (2 * step_m);
        sum.along_x += per_fraction * (fraction_at(rest_m + glm::vec2(step_m, 0)) -
                                       fraction_at(rest_m - glm::vec2(step_m, 0)));
        sum.along_z += per_fraction * (fraction_at(rest_m + glm::vec2(0, step_m)) -
                                       fraction_at(rest_m - glm::vec2(0, step_m)));
        return sum;
    };

    glm::vec2 rest_m(0);
    shader::WaveSum sum = swell_at(rest_m);
    const auto miss_m = [&] { return glm::length(rest_m + glm::vec2(sum.offset_m.x, sum.offset_m.z)); };
    for (int turn = 0; turn < 12 && miss_m() > 1e-5 * spectrum.reach_m; ++turn) {
        rest_m = shader::nearer_rest(sum, rest_m, {0, 0});
        sum = swell_at(rest_m);
    }
    return {rest_m, sum, fraction_at(rest_m)};
}

Result<Water> Water::create(const World& world, const WaterSettings& settings) {
    return guarded([&] {
        value_or_fail(validate(settings));
        return Water(std::make_shared<WaterData>(settings, std::make_shared<Bed>(world, settings.level_m)));
    });
}

Result<Water> Water::with(const WaterSettings& settings) const {
    return guarded([&] {
        value_or_fail(validate(settings));
        if (settings.level_m != data_->settings.level_m)
            fail("another level has other shallows; create the water again");
        return Water(std::make_shared<WaterData>(settings, data_->bed));
    });
}

const WaterSettings& Water::settings() const {
    return data_->settings;
}

double Water::significant_height_m() const {
    return data_->spectrum.significant_height_m;
}

double Water::reach_m() const {
    return data_->spectrum.reach_m;
}

std::optional<WaterPoint> Water::at(glm::dvec2 position_m, double time_s) const {
    const WaterData& water = *data_;
    const glm::dvec2 place_m = position_m - glm::dvec2(water.bed->origin_m.x, water.bed->origin_m.z);
    if (!std::islessequal(std::abs(time_s), max_time_s) ||
        !glm::all(glm::equal(glm::clamp(place_m, water.region.from_m, water.region.to_m), place_m)))
        return std::nullopt;
    const auto [rest_m, sum, fraction] = water.column_at(place_m, time_s);
    WaterPoint point{water.bed->origin_m.y + water.settings.level_m + sum.offset_m.y,
                     shader::wave_normal(sum)};
    for (int index = 0; index < shader::swell_count; ++index) {
        // A quarter of a turn ahead, an offset is its own rate of change.
        shader::Wave ahead = water.wave_around(index, place_m, time_s);
        ahead.phase_turns -= 0.25f;
        point.velocity_m_per_s +=
            glm::dvec3(shader::add_wave(shader::still_water(), ahead, rest_m, fraction).offset_m) *
            (water.spectrum.trains[index].turns_per_s * shader::turn_radians);
    }
    return point;
}

}  // namespace talus
