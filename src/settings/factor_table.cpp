// The tessellation factors of terrain and models.
#include "settings/tables.hpp"

namespace talus {
namespace {

using namespace forms;

constexpr SettingForm factor_form = number("F", 1, max_factor);
constexpr SettingForm distance_form = number("M", 0, max_coordinate_m);
constexpr SettingForm mesh_rule_form = choice({"fixed", "distance", "exponential", "edge", "texels"});

// clang-format off

constexpr auto factor_rows = std::to_array<SettingRow<FactorSettings>>({
    {"factors", "factor", member<&FactorSettings::fixed>, factor_form,
     "Rule fixed: the factor everywhere", {"Detail", "Factor", "%.1f", logarithmic}, needs::fixed_rule},
    {"factors", "near-distance", member<&FactorSettings::near_m>, distance_form,
     "Rule distance: the greatest factor up to here", {"Detail", "Near", "%.0f m", logarithmic}, needs::distance_rule},
    {"factors", "far-distance", member<&FactorSettings::far_m>, number("M", min_spacing_m, max_coordinate_m),
     "Rule distance: the least factor from here on", {"Detail", "Far", "%.0f m", logarithmic}, needs::distance_rule},
    {"factors", "distance-curve", member<&FactorSettings::curve>, choice({"linear", "smoothstep"}),
     "Rule distance: the way from one to the other", {"Detail", "Curve"}, needs::distance_rule},
    {"factors", "falloff", member<&FactorSettings::falloff_per_m>, number("PER_M", 0, 1 / min_spacing_m),
     "Rule exponential: greatest * exp(-this * metres)", {"Detail", "Falloff", "%.7f /m", logarithmic},
     needs::exponential_rule},
    {"factors", "edge-pixels", member<&FactorSettings::edge_px>, number("PIXELS", 0.5, 1000),
     "Rule edge: a segment's length on screen", {"Detail", "Edge length", "%.1f px", logarithmic}, needs::edge_rule},
    {"factors", "cutoff-distance", member<&FactorSettings::cutoff_m>, distance_form,
     "Rule edge: factor 1 beyond this", {"Detail", "Cut-off", "%.0f m", logarithmic}, needs::edge_rule},
    {"factors", "min-factor", member<&FactorSettings::least>, factor_form,
     "The least factor", {"Factors", "Least", "%.1f", logarithmic}, needs::factor_rule},
    {"factors", "max-factor", member<&FactorSettings::greatest>, factor_form,
     "The greatest; 1 turns tessellation off", {"Factors", "Greatest", "%.1f", logarithmic}, needs::factor_rule},
    {"factors", "factor-spacing", member<&FactorSettings::spacing>,
     choice({"integer", "fractional-odd", "fractional-even"}),
     "How the tessellator rounds a factor", {"Factors", "Spacing"}, needs::factor_rule},
    {"factors", "inside", member<&FactorSettings::inside>, choice({"max", "mean"}),
     "A patch's inside factor, from its edges'", {"Factors", "Inside"}, needs::factor_rule},
    {"factors", "inside-scale", member<&FactorSettings::inside_scale>, number("SCALE", 0.1, 4),
     "Multiplies the inside factor", {"Factors", "Inside scale", "%.2f", logarithmic}, needs::factor_rule},
});

constexpr auto terrain_factor_rows = std::to_array<SettingRow<FactorSettings>>({
    {"factors", "patches", member<&FactorSettings::patches_across>, whole_number(1, max_patches_across),
     "The most patches along the map's longer side", {"Factors", "Patches across", "%.0f", logarithmic},
     needs::terrain_factors},
    {"factors", "normal-boost", member<&FactorSettings::normal_boost>, number("K", 0, 100),
     "Multiplies by 1 + this * the normals' variance", {"Factors", "Normal boost", "%.1f", logarithmic},
     needs::terrain_factors},
    {"factors", "importance-strength", member<&FactorSettings::importance_strength>, factor_form,
     "What white in the importance map multiplies by, and black divides by",
     {"Importance", "Strength", "%.1f", logarithmic}, needs::terrain_factors},
});

constexpr auto tessellation_rows = std::to_array<SettingRow<Tessellation>>({
    {"model", "shape", member<&Tessellation::shape>, choice({"flat", "phong", "pn"}),
     "How its triangles are curved", {"Model", "Shape"}},
    {"model", "winding", member<&Tessellation::winding>, choice({"ccw", "cw"}),
     "The order of a triangle's corners, seen from its front", {"Model", "Winding"}},
    {"model", "texels-per-segment", member<&Tessellation::texels_per_segment>, number("TEXELS", 1.0 / 16, 1024),
     "Rule texels: of the displacement, along a segment", {"Detail", "Segment", "%.2f texels", logarithmic},
     needs::texels_rule},
});

constexpr auto mesh_rule_rows = std::to_array<SettingRow<Tessellation>>({
    {"model", "lod", member<&Tessellation::rule>, mesh_rule_form,
     "The rule for its factors; fixed if only a factor is given", {"Detail", "Rule"}},
});

// clang-format on

/// Without a loop, so that the compiler can fold each row into two comparisons.
template <const auto& rows, std::size_t index = 0>
void check_unrolled(const auto& owner) {
    constexpr auto& row = rows[index];
    static_assert(row.form.most_count == 1 && row.form.condition == nullptr);
    const SettingValue value = row.access.get(owner);
    const bool is_in_range = value.numbers[0] >= row.form.low && value.numbers[0] <= row.form.high;
    if (value.count > 0 && !is_in_range) check_range(row, owner);
    if constexpr (index + 1 < rows.size()) check_unrolled<rows, index + 1>(owner);
}

}  // namespace

SettingTable<FactorSettings> factor_table() {
    return factor_rows;
}
SettingTable<FactorSettings> terrain_factor_table() {
    return terrain_factor_rows;
}
SettingTable<Tessellation> tessellation_table() {
    return tessellation_rows;
}
SettingTable<Tessellation> mesh_rule_table() {
    return mesh_rule_rows;
}

const char* name_of(MeshRule rule) {
    return name_in(mesh_rule_form, rule);
}

void check_ranges(const FactorSettings& factors) {
    check_unrolled<factor_rows>(factors);
    check_unrolled<terrain_factor_rows>(factors);
}

void check_ranges(const Tessellation& tessellation) {
    check_unrolled<tessellation_rows>(tessellation);
    check_unrolled<mesh_rule_rows>(tessellation);
}

}  // namespace talus
