#include "io/scene/scenery_tables.hpp"

#include <limits>

namespace talus {
namespace {

using namespace forms;

Form<std::int64_t> any_seed() {
    return whole_number(0, std::numeric_limits<std::uint32_t>::max());
}

SettingTable recipe_rows(ModelRecipe& recipe) {
    const Form<std::filesystem::path> file = file_or_none();
    return {{"displacement-map", field(recipe.displacement_map, file), "A grey picture that displaces it"},
            {"vector-map", field(recipe.vector_map, file), "One whose colours displace it along x, y and z"},
            {"noise", field(recipe.noise_seed, any_seed()), "Displace it by noise with this seed"},
            {"noise-size", field(recipe.noise_size, number("UNITS", 1e-9, 1e9)),
             "The broadest bumps; a twentieth of its diagonal unless given"},
            {"displacement", field(recipe.displacement_scale, number("UNITS", -1e9, 1e9)),
             "From a value of 0 to one of 1; a fiftieth of its diagonal unless given"},
            {"midlevel", field(recipe.midlevel, number("VALUE", 0, 1)), "The value that moves nothing"},
            {"displacement-direction", field(recipe.direction, direction("a direction")),
             "Displace along this, and not the normals"},
            {"albedo-map", field(recipe.albedo_map, file), "Its colours, for all its materials"},
            {"normal-map", field(recipe.normal_map, file), "For all its materials, in tangent space"},
            {"normal-style", field(recipe.normal_is_directx, choice({"opengl", "directx"})),
             "Whether that map's green points up the picture, or down"},
            {"smooth-normals", field(recipe.replace_normals, on_off()),
             "Generate normals even if it has some, so that facets can be rounded"},
            {"crease", field(recipe.crease_degrees, number("DEGREES", 0, 180)),
             "Generated normals keep edges that are sharper than this"}};
}

/// Those that are both flags and keys of a [[model]].
SettingTable shared_model_rows(SceneModel& model) {
    constexpr std::size_t longest_name_bytes = 1024;
    Tessellation& tessellation = model.tessellation;
    return joined(
        {{"shape", field(tessellation.shape, choice_up_to(PatchShape::pn)), "How its triangles are curved"},
         {"winding", field(tessellation.winding, choice_up_to(Winding::clockwise)),
          "The order of a triangle's corners, seen from its front"},
         {"texels-per-segment", field(tessellation.texels_per_segment, number("TEXELS", 1.0 / 16, 1024)),
          "Rule texels: of the displacement, along a segment", tessellation.rule == MeshRule::texels},
         {"animation", field(model.animation, words(longest_name_bytes)),
          "A name, a number from 0, none, or auto for its first"},
         {"animation-start", field(model.animation_start_s, number("SECONDS", -max_time_s, max_time_s)),
          "Where that is at time 0"},
         {"animation-speed", field(model.animation_speed, number("K", -1000, 1000)), "Multiplies the time"}},
        recipe_rows(model.recipe));
}

}  // namespace

SettingTable water_rows(SceneWater& water) {
    WaterSettings& others = water.others;
    const bool is_on = water.is_on();
    return {{"water", field(water.choice, choice({"off", "ocean", "lake"})),
             "Unless given, a level makes an ocean, or with a region a lake"},
            {"water-level", field(water.level_m, number("Y", -max_coordinate_m, max_coordinate_m)),
             "Water stands this high; at the map's own 0 unless given", is_on},
            {"water-region", field(others.region, region()), "A lake's corners; the whole map unless given",
             water.kind() == WaterChoice::lake},
            {"wind-speed", field(others.wind_m_per_s, number("M_PER_S", 0, max_wind_m_per_s)),
             "It raises the waves; 0 makes a mirror", is_on},
            {"wind-direction", field(others.wind_from_degrees, number("DEGREES", -360, 360)),
             "Where it comes from, clockwise from north", is_on},
            {"choppiness", field(others.choppiness, number("SHARE", 0, 1)), "From round crests to sharp ones",
             is_on},
            {"water-color", field(others.color, linear_color(1)), "Deep water's linear colour", is_on},
            {"clarity", field(others.clarity_m, number("M", 0.01, 1000)),
             "The way through water over which light fades to 37%", is_on},
            {"foam", field(others.foam, number("K", 0, 4)), "How much there is, at crests and shores", is_on},
            {"wave-seed", field(others.seed, any_seed()), "Which waves", is_on}};
}

SettingTable subject_rows(Scene& scene) {
    SettingTable rows = shared_model_rows(scene.subject);
    rows.push_back(
        {"floor", field(scene.has_floor, on_off()), "A plain floor under it; on unless the eye is lower"});
    for (TableRow& row : rows) row.has_effect = row.has_effect && shows_model(scene);
    return rows;
}

SettingTable model_rows(SceneModel& model) {
    const Form<ModelPlace> place = model_place();
    const Field adds_place{place.syntax,
                           [&places = model.places, parse = place.parse](std::string_view text) {
                               const std::optional<ModelPlace> parsed = parse(text);
                               if (parsed) places.push_back(*parsed);
                               return parsed.has_value();
                           },
                           [] { return std::string(); }};
    const Form<double> angle = number("DEGREES", -360, 360);
    const SettingTable own{{"file", field(model.recipe.file, file_or_none())},
                           {"position", adds_place},
                           {positions_key, adds_place},
                           {"drop", field(model.is_dropped, on_off())},
                           {"scale", field(model.scale_m, number("M", 1e-6, 1e6))},
                           {"turn", field(model.turn_degrees, angle)},
                           {"pitch", field(model.pitch_degrees, angle)},
                           {"roll", field(model.roll_degrees, angle)},
                           {"stagger", field(model.stagger_s, number("SECONDS", -1e6, 1e6))},
                           {"casts-shadow", field(model.casts_shadow, on_off())},
                           {"lod", field(model.tessellation.rule, choice_up_to(MeshRule::texels))}};
    return in_section(models_key, joined(joined(own, rule_factor_rows(model.tessellation.factors, {}, true)),
                                         shared_model_rows(model)));
}

}  // namespace talus
