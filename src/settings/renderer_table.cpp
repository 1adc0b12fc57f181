// How a renderer draws, and in how much detail.
#include "settings/tables.hpp"

namespace talus {
namespace {

using namespace forms;

constexpr SettingForm path_form = choice({"auto", "tessellation", "grid", "compute"});
constexpr SettingForm quality_form = choice({"low", "medium", "high", "ultra"});
constexpr SettingForm lod_form = choice({"error", "fixed", "distance", "exponential", "edge", "chunks"});
constexpr SettingForm budget_form{.placeholder = "N",
                                  .description = "a whole number from 1000, or 0 for no cap",
                                  .high = 0x1p64,
                                  .is_whole = true,
                                  .condition = [](const SettingValue& value) {
                                      return value.numbers[0] == 0 || value.numbers[0] >= min_triangle_budget;
                                  }};

constexpr SettingAccess<DrawingSettings> optional_shading{
    [](const DrawingSettings& drawing) {
        return drawing.is_shading_automatic ? SettingValue() : value_of(drawing.shading);
    },
    [](DrawingSettings& drawing, const SettingValue& value) {
        drawing.is_shading_automatic = value.empty();
        if (!value.empty()) assign_member(drawing.shading, value);
    },
    true};

// clang-format off

constexpr auto renderer_rows = std::to_array<SettingRow<RenderSettings>>({
    {"detail", "error", member<&RenderSettings::pixel_error>, number("PIXELS", min_pixel_error, max_pixel_error),
     "How far the picture may be from the surface", {"Detail", "Pixel error", "%.2f px", logarithmic},
     needs::error_rule | needs::error_view},
    {"drawing", "path", member<&RenderSettings::path>, path_form, "How patches become pixels", {"Drawing", "Path"}},
    {"drawing", "occlusion", member<&RenderSettings::occlusion_culling>, on_off,
     "Rule error: skip patches behind the terrain itself", {"Detail", "Occlusion culling"},
     needs::error_rule | needs::subject},
    {"look", "fxaa", member<&RenderSettings::fxaa>, on_off,
     "Smooth edges afterwards; takes deferred shading", {"Drawing", "FXAA"}},
    {"look", "sharpen", member<&RenderSettings::sharpen>, number("AMOUNT", 0, 1),
     "Give fine detail more contrast afterwards; takes deferred shading", {"Drawing", "Sharpen", "%.2f"}},
    {"look", "normals", member<&RenderSettings::normals>, choice({"smooth", "derivatives"}),
     "From the heights, or from the triangles with forward shading", {"Drawing", "Normals"}},
});

/// A host's own pass may have more samples than these.
constexpr auto drawing_rows = std::to_array<SettingRow<DrawingSettings>>({
    {"detail", "quality", member<&DrawingSettings::quality>, quality_form,
     "Presets both triangle caps, max-factor and shading-cost", {"Detail", "Quality"}},
    {"drawing", "shading", optional_shading, choice({"deferred", "forward"}),
     "Forward is in a pixel shader, on a hardware path", {"Drawing", "Shading"}},
    {"look", "msaa", member<&DrawingSettings::samples>, power_of_two({"1", "2", "4", "8"}),
     "Samples a pixel; more than 1 takes forward shading", {"Drawing", "MSAA"}},
});

constexpr auto detail_rows = std::to_array<SettingRow<Detail>>({
    {"detail", "lod", member<&Detail::lod>, lod_form,
     "The rule for detail; only error promises a bound", {"Detail", "Rule"}},
    {"detail", "max-triangles", member<&Detail::max_triangles>, budget_form,
     "The most for the terrain in a frame, and again for water; 0 for no cap",
     {"Detail", "Triangle cap", "%.0f", logarithmic, min_triangle_budget, 2e7, "none"}},
    {"detail", "max-model-triangles", member<&Detail::max_model_triangles>, budget_form,
     "The same for all models together",
     {"Detail", "Models' cap", "%.0f", logarithmic, min_triangle_budget, 2e7, "none"}, needs::models},
    {"detail", "morph", member<&Detail::morph>, on_off,
     "Rule error: blend new vertices in, so nothing pops", {"Detail", "Morphing"}, needs::error_rule},
    {"detail", "chunk-distance", member<&Detail::chunk_distance>,
     number("WIDTHS", min_chunk_distance, max_chunk_distance),
     "Rule chunks: split one nearer than this many widths", {"Detail", "Split within", "%.2f widths", logarithmic},
     needs::chunks_rule},
    {"look", "shading-cost", member<&Detail::shading_cost>, choice({"low", "medium", "full"}),
     "What the shaded view spends on a pixel", {"Drawing", "Shading cost"}},
});

// clang-format on

}  // namespace

SettingTable<RenderSettings> renderer_table() {
    return renderer_rows;
}
SettingTable<DrawingSettings> drawing_table() {
    return drawing_rows;
}
SettingTable<Detail> detail_table() {
    return detail_rows;
}

const char* name_of(Path path) {
    return name_in(path_form, path);
}
const char* name_of(Quality quality) {
    return name_in(quality_form, quality);
}
const char* name_of(Lod lod) {
    return name_in(lod_form, lod);
}

Detail with_quality(Detail detail, Quality quality) {
    struct Tier {
        std::uint64_t max_triangles;
        double greatest_factor;
        ShadingCost shading_cost;
    };
    constexpr std::array tiers{Tier{100'000, 4, ShadingCost::low}, Tier{300'000, 16, ShadingCost::medium},
                               Tier{1'000'000, 32, ShadingCost::full},
                               Tier{0, max_factor, ShadingCost::full}};
    const Tier& tier = tiers[static_cast<std::size_t>(std::min(quality, Quality::ultra))];
    detail.max_triangles = detail.max_model_triangles = tier.max_triangles;
    detail.factors.greatest = tier.greatest_factor;
    detail.shading_cost = tier.shading_cost;
    return detail;
}

SettingFields fields_of(DrawingSettings& drawing, unsigned drawn) {
    SettingFields fields;
    add_fields(fields, renderer_table(), drawing, drawn);
    add_fields(fields, drawing_table(), drawing, drawn);
    add_fields(fields, detail_table(), drawing.detail, drawn);
    add_fields(fields, factor_table(), drawing.detail.factors, drawn);
    add_fields(fields, terrain_factor_table(), drawing.detail.factors, drawn);
    return fields;
}

void apply_settings(const SettingFields& fields, DrawingSettings& drawing,
                    std::span<const Setting> settings) {
    for (const Setting& setting : settings) {
        if (setting.name != "quality") continue;
        apply_setting(fields, setting);
        drawing.detail = with_quality(drawing.detail, drawing.quality);
    }
    for (const Setting& setting : settings) apply_setting(fields, setting);
}

}  // namespace talus
