// The keys of a [[model]]. Some are flags too, for a model in place of a terrain.
#include "io/scene/scene_tables.hpp"

namespace talus {
namespace {

using namespace forms;

constexpr SettingForm angle_form = number("DEGREES", -360, 360);
constexpr SettingForm place_form{Kind::list,
                                 "X,Y,Z",
                                 "[X, Z] on the ground, [X, Y, Z, TURN], or three numbers",
                                 -max_coordinate_m,
                                 max_coordinate_m,
                                 2,
                                 4};

constexpr SettingAccess<SceneModel> another_place{
    [](const SceneModel& /*model*/) { return SettingValue(); },
    [](SceneModel& model, const SettingValue& value) {
        const std::array<double, 4>& given = value.numbers;
        model.places.push_back(value.count == 2 ? ModelPlace{given[0], std::nullopt, given[1]}
                                                : ModelPlace{given[0], given[1], given[2], given[3]});
    }};

// clang-format off

constexpr auto placing_rows = std::to_array<SettingRow<SceneModel>>({
    {"model", "file", member<&SceneModel::recipe, &ModelRecipe::file>, file_name,
     "A .glb, .gltf or .obj; it must be given"},
    {"model", "position", another_place, place_form, "Where its origin goes; this or positions must be given"},
    {"model", positions_key, another_place, place_form, "A list of such places, with an instance at each"},
    {"model", "drop", member<&SceneModel::is_dropped>, on_off,
     "Makes each Y the height of its box's lowest corner over the ground"},
    {"model", "scale", member<&SceneModel::scale_m>, number("M", 1e-6, 1e6), "Metres for a unit of the model"},
    {"model", "turn", member<&SceneModel::turn_degrees>, angle_form, "Clockwise as seen from above, after the pitch"},
    {"model", "pitch", member<&SceneModel::pitch_degrees>, angle_form, "About its x, after the roll"},
    {"model", "roll", member<&SceneModel::roll_degrees>, angle_form, "About its z"},
    {"model", "stagger", member<&SceneModel::stagger_s>, number("SECONDS", -1e6, 1e6),
     "How far each instance's animation is ahead of the one before"},
    {"model", "casts-shadow", member<&SceneModel::casts_shadow>, on_off, "On the terrain and on models"},
});

constexpr auto animation_rows = std::to_array<SettingRow<SceneModel>>({
    {"model", "animation", member<&SceneModel::animation>, words(1024),
     "A name, a number from 0, none, or auto for its first"},
    {"model", "animation-start", member<&SceneModel::animation_start_s>, number("SECONDS", -max_time_s, max_time_s),
     "Where that is at time 0"},
    {"model", "animation-speed", member<&SceneModel::animation_speed>, number("K", -1000, 1000),
     "Multiplies the time"},
});

constexpr auto recipe_rows = std::to_array<SettingRow<ModelRecipe>>({
    {"model", "displacement-map", member<&ModelRecipe::displacement_map>, file_name,
     "A grey picture that displaces it"},
    {"model", "vector-map", member<&ModelRecipe::vector_map>, file_name,
     "One whose colours displace it along x, y and z"},
    {"model", "noise", member<&ModelRecipe::noise_seed>, any_seed, "Displace it by noise with this seed"},
    {"model", "noise-size", member<&ModelRecipe::noise_size>, number("UNITS", 1e-9, 1e9),
     "The broadest bumps; a twentieth of its diagonal unless given"},
    {"model", "displacement", member<&ModelRecipe::displacement_scale>, number("UNITS", -1e9, 1e9),
     "From a value of 0 to one of 1; a fiftieth of its diagonal unless given"},
    {"model", "midlevel", member<&ModelRecipe::midlevel>, number("VALUE", 0, 1), "The value that moves nothing"},
    {"model", "displacement-direction", member<&ModelRecipe::direction>, direction("a direction that is not zero"),
     "Displace along this, and not the normals"},
    {"model", "albedo-map", member<&ModelRecipe::albedo_map>, file_name, "Its colours, for all its materials"},
    {"model", "normal-map", member<&ModelRecipe::normal_map>, file_name, "For all its materials, in tangent space"},
    {"model", "normal-style", member<&ModelRecipe::normal_is_directx>, choice({"opengl", "directx"}),
     "Whether that map's green points up the picture, or down"},
    {"model", "smooth-normals", member<&ModelRecipe::replace_normals>, on_off,
     "Generate normals even if it has some, so that facets can be rounded"},
    {"model", "crease", member<&ModelRecipe::crease_degrees>, number("DEGREES", 0, 180),
     "Generated normals keep edges that are sharper than this"},
});

// clang-format on

}  // namespace

unsigned needs_of(MeshRule rule) {
    return needs::fixed_rule << static_cast<int>(std::min(rule, MeshRule::texels));
}

std::string text_of(const ModelPlace& place) {
    if (place.turn_degrees == 0) return place_form.print(forms::value_of(place.x_m, place.y_m, place.z_m));
    return place_form.print(forms::value_of(place.x_m, place.y_m.value_or(0), place.z_m, place.turn_degrees));
}

SettingFields subject_fields(SceneModel& subject) {
    SettingFields fields;
    add_fields(fields, tessellation_table(), subject.tessellation, needs_of(subject.tessellation.rule));
    add_fields<SceneModel>(fields, animation_rows, subject);
    add_fields<ModelRecipe>(fields, recipe_rows, subject.recipe);
    return fields;
}

SettingFields fields_of(SceneModel& model) {
    SettingFields fields;
    add_fields<SceneModel>(fields, placing_rows, model);
    add_fields(fields, mesh_rule_table(), model.tessellation);
    add_fields(fields, factor_table(), model.tessellation.factors, needs_of(model.tessellation.rule));
    for (SettingField& field : fields) field.section = models_key;
    return joined(std::move(fields), subject_fields(model));
}

}  // namespace talus
