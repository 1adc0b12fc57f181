#include "io/scene/setting_table.hpp"

#include <algorithm>
#include <array>

#include "core/failure.hpp"
#include "io/scene/scenery_tables.hpp"

namespace talus {
namespace {

using namespace forms;

/// Calls `after` whenever a text has been taken.
Field then(Field first, const std::function<void()>& after) {
    first.read = [read = first.read, after](std::string_view text) {
        const bool taken = read(text);
        if (taken) after();
        return taken;
    };
    return first;
}

SettingTable terrain_rows(Scene& scene) {
    ImportSettings& import = scene.import;
    // Both say how large the map is, so a flag for one replaces a file's other.
    const auto instead_of = [](std::optional<glm::dvec2>& given, std::optional<glm::dvec2>& other,
                               double high_m) {
        return then(field(given, lengths_m(min_spacing_m, high_m)), [&given, &other] {
            if (given) other.reset();
        });
    };
    return {
        {terrain_key, field(scene.terrain, file_or_none()),
         "A heightmap, a .talus world or its URL, or a model"},
        {"spacing", instead_of(import.spacing_m, import.extent_m, max_spacing_m),
         "Metres between samples; overrides the heightmap"},
        {"extent", instead_of(import.extent_m, import.spacing_m, max_coordinate_m),
         "Metres across the map, instead of a spacing"},
        {"height-range", field(import.height_range, height_range()),
         "Metres for the sample type's lowest and highest code"},
        {"height-unit", field(import.height_unit, choice({"m", "cm", "ft", "us-ft"})),
         "The unit of the heightmap's values"},
        {"nodata", field(import.no_data, any_number()), "The sample value that marks a void"},
        {"voids", field(import.voids, choice({"fill", "hole", "auto"})),
         "Samples with no height; auto fills those with ground all round"},
        {"encoding", field(import.encoding, choice({"terrain-rgb", "terrarium"})),
         "How a colour picture holds its heights"},
        {"raw-size", field(import.raw_size, map_size()), "Samples in a RAW file that is not square"},
        {"raw-type", field(import.raw_type, choice({"uint8", "uint16", "int16", "float32"})),
         "The samples of a RAW file"},
        {"byte-order", field(import.byte_order, choice({"little", "big"})),
         "Of a RAW file; little unless given"},
        {"tile-y", field(import.tile_y, choice({"south", "north"})),
         "Which way y grows in tiles named NAME_x0_y0"},
        {"tile-overlap", field(import.tile_overlap_samples, whole_number(0, max_tile_overlap_samples)),
         "Samples that such tiles share with a neighbour"},
        {"flip-rows", field(import.flip_rows, on_off()), "Swap the heightmap's north and south"},
        {"smooth", field(import.smooth, on_off()), "Remove the terraces of 8-bit or other coarse heights"},
        {"origin", field(scene.origin_m, point()), "Where the map's north-west corner is, at height 0"}};
}

SettingTable camera_rows(Scene& scene) {
    SceneCamera& camera = scene.camera;
    return {{"eye", field(camera.eye_m, point()), "Where the camera is, in metres"},
            {"look", field(camera.target_m, point()), "The point that it looks at"},
            {"up", field(camera.up, direction("an up direction")), "Its up direction; 0,1,0 unless given"},
            {"fov", field(camera.fov_degrees, number("DEGREES", min_fov_degrees, max_fov_degrees)),
             "Its vertical field of view; 60 unless given"},
            {"size", field(camera.size_px, picture_size()), "The picture's size; 1920x1080 unless given"},
            {"time", field(scene.time_s, number("SECONDS", -max_time_s, max_time_s)),
             "The moment of waves and animations"}};
}

/// The terrain's rule that has the same settings. None has those of `texels`.
Lod lod_like(MeshRule rule) {
    constexpr std::array lods{Lod::fixed, Lod::distance, Lod::exponential, Lod::edge, Lod::error};
    return lods.at(static_cast<std::size_t>(rule));
}

/// One name sets the rule of the terrain, and of a model in its place. A model takes `edge` for those that it
/// lacks.
Field lod_field(Scene& scene) {
    const Field of_terrain = field(scene.detail.lod, choice_up_to(Lod::chunks));
    MeshRule& rule = scene.subject.tessellation.rule;
    const Field of_model = field(rule, choice_up_to(MeshRule::texels));
    Syntax syntax = of_terrain.syntax;
    syntax.shape += "|texels";
    syntax.expected += ", or for a model texels";
    return {syntax,
            [=, &rule](std::string_view text) {
                const bool suits_terrain = of_terrain.read(text);
                if (suits_terrain) rule = MeshRule::edge;
                return of_model.read(text) || suits_terrain;
            },
            [=, &scene, &rule] {
                return shows_model(scene) || rule == MeshRule::texels ? of_model.text() : of_terrain.text();
            }};
}

SettingTable detail_rows(Scene& scene) {
    Detail& detail = scene.detail;
    const bool is_terrain = !shows_model(scene);
    return {{"lod", lod_field(scene), "The rule for detail; only error promises a bound"},
            {"error", field(scene.pixel_error, number("PIXELS", min_pixel_error, max_pixel_error)),
             "How far the picture may be from the surface",
             is_terrain && (detail.lod == Lod::error || scene.look.show == Show::error)},
            {"quality", field(scene.quality, choice_up_to(Quality::ultra)),
             "Presets both triangle caps, max-factor and shading-cost"},
            {"max-triangles", field(detail.max_triangles, triangle_budget()),
             "The most for the terrain in a frame, and again for water; 0 for no cap"},
            {"max-model-triangles", field(detail.max_model_triangles, triangle_budget()),
             "The same for all models together", !is_terrain || !scene.models.empty()},
            {"morph", field(detail.morph, on_off()), "Rule error: blend new vertices in, so nothing pops",
             is_terrain && detail.lod == Lod::error},
            {"chunk-distance",
             field(detail.chunk_distance, number("WIDTHS", min_chunk_distance, max_chunk_distance)),
             "Rule chunks: split one nearer than this many widths", is_terrain && detail.lod == Lod::chunks}};
}

SettingTable factor_rows(Scene& scene) {
    FactorSettings& factors = scene.detail.factors;
    const bool is_model = shows_model(scene);
    const bool any = !is_model && is_factor_rule(scene.detail.lod);
    const Form<double> factor = number("F", 1, max_factor);
    const Lod lod = is_model ? lod_like(scene.subject.tessellation.rule) : scene.detail.lod;
    return joined(
        rule_factor_rows(factors, lod, any || is_model),
        {{"normal-boost", field(factors.normal_boost, number("K", 0, 100)),
          "Multiplies by 1 + this * the normals' variance", any},
         {"importance",
          then(field(scene.importance_file, file_or_none()), [&factors] { factors.importance.reset(); }),
          "A PNG over the map: white for more, black for less", any},
         {"importance-strength", field(factors.importance_strength, factor),
          "What white multiplies by, and black divides by", any},
         {"patches", field(factors.patches_across, whole_number(1, max_patches_across)),
          "The most patches along the map's longer side", any}});
}

SettingTable drawing_rows(Scene& scene) {
    return {{"path", field(scene.path, choice_up_to(Path::compute)), "How patches become pixels"},
            {"shading", field(scene.shading, choice({"deferred", "forward"})),
             "Forward is in a pixel shader, on a hardware path"},
            {"occlusion", field(scene.occlusion_culling, on_off()),
             "Rule error: skip patches behind the terrain itself", scene.detail.lod == Lod::error}};
}

SettingTable look_rows(Scene& scene) {
    Look& look = scene.look;
    Fog& fog = look.fog;
    const Form<double> density = number("PER_M", 0, 10);
    return {{"show", field(look.show, choice_up_to(Show::albedo)), "What the colours show"},
            {"sun", field(look.sun_azimuth_degrees, look.sun_elevation_degrees, sun_degrees()),
             "Degrees; the azimuth runs clockwise from north"},
            {"sky", field(look.sky, on_off()), "Draw a sky"},
            {"haze", field(look.haze, on_off()), "Let the air veil far ground"},
            {"haze-scale", field(look.haze_scale, number("SCALE", 0, 100)), "Multiplies the haze"},
            {"shadows", field(look.shadows, on_off()), "Let the terrain cast shadows"},
            {"ao", field(look.ambient_occlusion, on_off()), "Ambient occlusion, and light that bounces"},
            {"tone-map", field(look.tone_map, on_off()), "Roll bright colours off"},
            {"exposure", field(look.exposure_stops, number("STOPS", -20, 20)),
             "Brighten or darken, before tone mapping"},
            {"fog", field(fog.density_per_m, density), "The share of light that fog takes in a metre"},
            {"valley-fog", field(fog.valley_density_per_m, density),
             "The same for fog that thins with height, at its base"},
            {"fog-base", field(fog.base_m, number("M", -max_height_m, max_height_m)),
             "The height of the valley fog's base"},
            {"fog-thickness", field(fog.thickness_m, number("M", 0.01, max_height_m)),
             "The rise over which valley fog thins to 37%"},
            {"fog-color", field(fog.color, linear_color(1)), "The fog's linear colour"},
            {"shading-cost", field(scene.detail.shading_cost, choice({"low", "medium", "full"})),
             "What the shaded view spends on a pixel"},
            {"msaa", field(scene.msaa_samples, power_of_two(8)),
             "Samples a pixel; more than 1 takes forward shading"},
            {"fxaa", field(scene.fxaa, on_off()), "Smooth edges afterwards; takes deferred shading"},
            {"normals", field(scene.normals, choice({"smooth", "derivatives"})),
             "From the heights, or from the triangles with forward shading"}};
}

}  // namespace

SettingTable in_section(const char* section, SettingTable rows) {
    for (TableRow& row : rows) row.section = section;
    return rows;
}

SettingTable joined(SettingTable table, const SettingTable& more) {
    table.insert(table.end(), more.begin(), more.end());
    return table;
}

SettingTable rule_factor_rows(FactorSettings& factors, Lod lod, bool has_factors) {
    const Form<double> factor = number("F", 1, max_factor);
    const Form<double> distance_m = number("M", 0, max_coordinate_m);
    return {
        {"factor", field(factors.fixed, factor), "Rule fixed: the factor everywhere", lod == Lod::fixed},
        {"near-distance", field(factors.near_m, distance_m), "Rule distance: the greatest factor up to here",
         lod == Lod::distance},
        {"far-distance", field(factors.far_m, number("M", min_spacing_m, max_coordinate_m)),
         "Rule distance: the least factor from here on", lod == Lod::distance},
        {"distance-curve", field(factors.curve, choice({"linear", "smoothstep"})),
         "Rule distance: the way from one to the other", lod == Lod::distance},
        {"falloff", field(factors.falloff_per_m, number("PER_M", 0, 1 / min_spacing_m)),
         "Rule exponential: greatest * exp(-this * metres)", lod == Lod::exponential},
        {"edge-pixels", field(factors.edge_px, number("PIXELS", 0.5, 1000)),
         "Rule edge: a segment's length on screen", lod == Lod::edge},
        {"cutoff-distance", field(factors.cutoff_m, distance_m), "Rule edge: factor 1 beyond this",
         lod == Lod::edge},
        {"min-factor", field(factors.least, factor), "The least factor", has_factors},
        {"max-factor", field(factors.greatest, factor), "The greatest; 1 turns tessellation off",
         has_factors},
        {"factor-spacing", field(factors.spacing, choice({"integer", "fractional-odd", "fractional-even"})),
         "How the tessellator rounds a factor", has_factors},
        {"inside", field(factors.inside, choice({"max", "mean"})), "A patch's inside factor, from its edges'",
         has_factors},
        {"inside-scale", field(factors.inside_scale, number("SCALE", 0.1, 4)), "Multiplies the inside factor",
         has_factors}};
}

void check_ranges(const SettingTable& rows, const std::string& owner) {
    for (const TableRow& row : rows)
        if (const std::string text = row.field.text(); !text.empty() && !row.field.read(text))
            fail("{}: {} cannot be {}; give {}", owner, row.name, text, row.field.syntax.expected);
}

SettingTable table_of(Scene& scene) {
    SettingTable table;
    const auto add = [&](const char* section, SettingTable rows) {
        std::ranges::move(in_section(section, std::move(rows)), std::back_inserter(table));
    };
    add(terrain_section, terrain_rows(scene));
    add(camera_section, camera_rows(scene));
    add("detail", detail_rows(scene));
    add("factors", factor_rows(scene));
    add("drawing", drawing_rows(scene));
    add("water", water_rows(scene.water));
    add(subject_key, subject_rows(scene));
    add("look", look_rows(scene));
    return table;
}

const TableRow* find_row(const SettingTable& table, std::string_view name) {
    const auto row = std::ranges::find(table, name, &TableRow::name);
    return row == table.end() ? nullptr : &*row;
}

}  // namespace talus
