#include "reports/json_text.hpp"
#include "reports/reports.hpp"

namespace talus::tool {
namespace {

Json place_json(const PlaceReport& place) {
    const auto& [wkt, first_sample, step] = place.georeference;
    Json places;
    for (const auto& [name, lonlat] : place.places)
        places[name] = {lonlat.longitude_degrees, lonlat.latitude_degrees};
    return {{"crs", wkt.empty() ? Json() : Json(place.crs_name)},
            {"wkt", wkt.empty() ? Json() : Json(wkt)},
            {"first_sample", array_of(first_sample)},
            {"step", array_of(step)},
            {"lonlat", places},
            {"curve_drop", place.curve_drop_m}};
}

Json layers_json(const std::vector<LayerInfo>& layers) {
    Json list = Json::array();
    for (const auto& [name, style] : layers)
        list.push_back({{"name", name}, {"size", style.size_m}, {"displacement", style.displacement_m}});
    return list;
}

Json displacement_json(const AppearanceInfo& appearance) {
    if (appearance.lowest_rise_m == appearance.highest_rise_m) return {};
    return {{"min", appearance.lowest_rise_m},
            {"max", appearance.highest_rise_m},
            {"spacing", array_of(appearance.detail_spacing_m)}};
}

Json provenance_json(const Provenance& provenance) {
    if (provenance.command.empty()) return {};
    return {{"command", provenance.command},
            {"input", provenance.input_name.empty() ? Json() : Json(provenance.input_name)}};
}

}  // namespace

std::string info_json(const WorldInfo& info, const AppearanceInfo& appearance,
                      const std::optional<FileReport>& file, const std::optional<PlaceReport>& place) {
    return text_of({{"width", info.shape.width},
                    {"height", info.shape.height},
                    {"spacing", array_of(info.shape.spacing_m)},
                    {"extent", array_of(info.shape.extent_m())},
                    {"origin", array_of(info.origin_m)},
                    {"min", info.min_m},
                    {"max", info.max_m},
                    {"voids", info.void_count},
                    {"voids_as", info.voids == Voids::hole ? "hole" : "fill"},
                    {"filled", info.filled_count},
                    {"holes", info.hole_count},
                    {"height_step", info.step_m},
                    {"levels", info.level_count},
                    {"tiles", info.tile_count},
                    {"layers", layers_json(appearance.layers)},
                    {"hidden_paint", appearance.hidden_paint},
                    {"displacement", displacement_json(appearance)},
                    {"has_look", appearance.look.has_value()},
                    {"format_version", file ? Json(file->format_version) : Json()},
                    {"has_edits", info.has_edits},
                    {"provenance", file ? provenance_json(file->provenance) : Json()},
                    {"georeference", place ? place_json(*place) : Json()}});
}

std::string info_json(const ModelInfo& info) {
    Json animations = Json::array();
    for (const auto& [name, duration_s] : info.animations)
        animations.push_back({{"name", name}, {"duration", duration_s}});
    return text_of({{"triangles", info.triangles},
                    {"vertices", info.vertices},
                    {"open_edges", info.open_edges},
                    {"min", array_of(info.low)},
                    {"max", array_of(info.high)},
                    {"nodes", info.nodes.size()},
                    {"animations", animations}});
}

}  // namespace talus::tool
