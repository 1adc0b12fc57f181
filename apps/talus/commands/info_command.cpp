#include <algorithm>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "commands/commands.hpp"
#include "errors.hpp"
#include "reports/reports.hpp"
#include "terminal/console.hpp"

namespace talus::tool {
namespace {

std::string layer_label(const std::string& name) {
    return name.empty() ? "unnamed" : on_one_line(name);
}

/// Well-known text starts with its name, in quotes.
std::string name_in_wkt(const std::string& wkt) {
    constexpr std::size_t longest = 100;
    const std::size_t begin = wkt.find('"') + 1;
    return on_one_line(wkt.substr(begin, std::min(wkt.find('"', begin) - begin, longest)));
}

std::vector<NamedPlace> places_on_earth([[maybe_unused]] const WorldInfo& info) {
    std::vector<NamedPlace> places;
#ifdef TALUS_WITH_GDAL
    const Result<LonLatConverter> converter = LonLatConverter::create(info);
    if (!converter) return places;
    const std::array<std::pair<const char*, glm::dvec2>, 5> shares{{{"centre", {0.5, 0.5}},
                                                                    {"north_west", {0, 0}},
                                                                    {"north_east", {1, 0}},
                                                                    {"south_west", {0, 1}},
                                                                    {"south_east", {1, 1}}}};
    for (const auto& [name, share] : shares)
        if (const auto place = converter->to_lonlat(info.centre_m() + (share - 0.5) * info.shape.extent_m()))
            places.push_back({name, *place});
#endif
    return places;
}

std::optional<PlaceReport> place_report(const WorldInfo& info) {
    if (!info.georeference) return std::nullopt;
    constexpr double earth_radius_m = 6'371'000;
    const double reach_m = glm::length(info.shape.extent_m()) / 2;
    return PlaceReport{*info.georeference, name_in_wkt(info.georeference->crs_wkt), places_on_earth(info),
                       reach_m * reach_m / (2 * earth_radius_m)};
}

void print_place(const PlaceReport& place) {
    const auto& [wkt, first, step] = place.georeference;
    print_result("crs      " + (wkt.empty() ? "none named" : place.crs_name));
    print_line("grid     first sample at {:.12g},{:.12g}, in steps of {:.9g},{:.9g}", first.x, first.y,
               step.x, step.y);
    const char* label = "lon,lat";
    for (auto [name, lonlat] : place.places) {
        std::ranges::replace(name, '_', '-');
        print_line("{:9}{:.7f},{:.7f}  {}", std::exchange(label, ""), lonlat.longitude_degrees,
                   lonlat.latitude_degrees, name);
    }
}

std::optional<FileReport> file_report(const Scene& scene, const World& loaded) {
    if (!is_baked_world(scene.terrain)) return std::nullopt;
    // Under another spacing, what was loaded is a copy in memory.
    const World file =
        scene.import.spacing_m || scene.import.extent_m ? open_baked_world(scene.terrain, {}) : loaded;
    return FileReport{file.info().format_version, take(file.provenance())};
}

void print_file(const FileReport& file, const WorldInfo& info) {
    print_line("format   version {}", file.format_version);
    const char* edits = info.has_edits ? "yes" : "none";
    print_line("edits    {}", file.format_version == 1 ? "unknown, so it counts as edited" : edits);
    if (const Provenance& by = file.provenance; !by.command.empty())
        print_result(on_one_line(fmt::format("written  by {}{}{}", by.command,
                                             by.input_name.empty() ? "" : " from ", by.input_name)));
}

std::string fate_of_voids(const WorldInfo& info) {
    if (info.void_count == 0) return "";
    if (info.hole_count == 0) return ", filled";
    if (info.filled_count == 0) return ", left as holes";
    return fmt::format(": {} filled, {} left as holes", info.filled_count, info.hole_count);
}

void print_info(const WorldInfo& info) {
    const GridShape& shape = info.shape;
    print_line("samples  {} x {}", shape.width, shape.height);
    print_line("spacing  {:.6g} x {:.6g} m", shape.spacing_m.x, shape.spacing_m.y);
    print_line("extent   {:.7g} x {:.7g} m", shape.extent_m().x, shape.extent_m().y);
    if (const glm::dvec3 origin_m = info.origin_m; origin_m != glm::dvec3(0))
        print_line("origin   {},{},{} m", origin_m.x, origin_m.y, origin_m.z);
    print_line("heights  {:.3f} to {:.3f} m", info.min_m, info.max_m);
    print_line("voids    {}{}", info.void_count, fate_of_voids(info));
    print_line("pyramid  {} tiles in {} levels", info.tile_count, info.level_count);
}

void print_appearance(const AppearanceInfo& appearance) {
    for (std::size_t index = 0; index < appearance.layers.size(); ++index) {
        const auto& [name, style] = appearance.layers[index];
        print_line(
            "{:9}{}: {}, repeats every {:g} m{}", index == 0 ? "layers" : "", index, layer_label(name),
            style.size_m,
            style.displacement_m != 0 ? fmt::format(", displaces by {:g} m", style.displacement_m) : "");
    }
    for (const std::string& name : appearance.hidden_paint)
        print_line("paint    of {}, hidden", layer_label(name));
    if (appearance.lowest_rise_m < appearance.highest_rise_m)
        print_line("detail   displaced by {:+.3f} to {:+.3f} m, every {:.4g} x {:.4g} m",
                   appearance.lowest_rise_m, appearance.highest_rise_m, appearance.detail_spacing_m.x,
                   appearance.detail_spacing_m.y);
    if (const std::optional<Look>& look = appearance.look)
        print_line("look     sun at {:g},{:g}; point lights: {}", look->sun_azimuth_degrees,
                   look->sun_elevation_degrees, look->lights.size());
}

}  // namespace

void run_info(const Options& options) {
    if (shows_model(options.scene)) {
        run_model_info(options);
        return;
    }
    const LoadedWorld loaded = load_world(options);
    if (options.verify) take(loaded.world.verify());
    const WorldInfo& info = loaded.world.info();
    const std::optional<PlaceReport> place = place_report(info);
    const std::optional<FileReport> file = file_report(options.scene, loaded.world);
    if (options.json) {
        print_result(info_json(info, loaded.world.appearance_info(), file, place));
    } else {
        print_info(info);
        print_appearance(loaded.world.appearance_info());
        if (place) print_place(*place);
        if (file) print_file(*file, info);
    }
    loaded.print_notes();
    // Less than this is within the error of most elevation models.
    constexpr double notable_drop_m = 1;
    if (place && !place->georeference.crs_wkt.empty() && place->curve_drop_m >= notable_drop_m)
        print_message("note",
                      fmt::format("the map is laid flat; the Earth's curve would put its corners {:.0f} m "
                                  "lower, seen from its centre, which matters for long lines of sight",
                                  place->curve_drop_m));
}

}  // namespace talus::tool
