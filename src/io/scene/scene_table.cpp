// The flags that only a scene has, and how they join those of the libraries' structs.

#include "io/scene/scene_tables.hpp"

namespace talus {
namespace {

using namespace forms;

constexpr SettingForm lengths_up_to(double high_m) {
    return {Kind::list, "M[,M]", "one or two lengths from {low:g} to {high:g} m", min_spacing_m, high_m,
            1,          2};
}

constexpr SettingForm height_range_form =
    numbers(2, "LOW,HIGH", "two heights, the lower first",
            [](const SettingValue& value) { return value.numbers[0] < value.numbers[1]; });

/// Both say how large the map is, so a flag for one replaces a file's other.
template <auto given, auto other>
constexpr SettingAccess<ImportSettings> instead_of{
    [](const ImportSettings& import) { return value_of(import.*given); },
    [](ImportSettings& import, const SettingValue& value) {
        assign_member(import.*given, value);
        if (!value.empty()) (import.*other).reset();
    },
    true};

/// One name sets the rule of the terrain, and of a model in its place. A model takes `edge` for those that it
/// lacks.
constexpr std::array mesh_rules{MeshRule::edge, MeshRule::fixed, MeshRule::distance, MeshRule::exponential,
                                MeshRule::edge, MeshRule::edge,  MeshRule::texels};
constexpr SettingAccess<Scene> either_rule{
    [](const Scene& scene) {
        const MeshRule rule = scene.subject.tessellation.rule;
        if (!shows_model(scene) && rule != MeshRule::texels) return value_of(scene.renderer.detail.lod);
        return value_of(std::find(mesh_rules.begin() + 1, mesh_rules.end(), rule) - mesh_rules.begin());
    },
    [](Scene& scene, const SettingValue& value) {
        const MeshRule rule = mesh_rules.at(static_cast<std::size_t>(value.numbers[0]));
        scene.subject.tessellation.rule = rule;
        if (rule != MeshRule::texels) assign_member(scene.renderer.detail.lod, value);
    }};

constexpr SettingAccess<Scene> importance_file{
    [](const Scene& scene) { return value_of(scene.importance_file); },
    [](Scene& scene, const SettingValue& value) {
        scene.importance_file = value.text;
        scene.renderer.detail.factors.importance.reset();
    }};

// clang-format off

constexpr auto first_rows = std::to_array<SettingRow<Scene>>({
    {"terrain", terrain_key, member<&Scene::terrain>, file_name,
     "A heightmap, a .talus world or its URL, or a model; it must be given"},
    {"detail", "lod", either_rule,
     choice({"error", "fixed", "distance", "exponential", "edge", "chunks", "texels"},
            "one of error, fixed, distance, exponential, edge, chunks, or for a model texels"),
     "The rule for detail; only error promises a bound", {"Detail", "Rule"}},
    {"water", "water", member<&Scene::water, &SceneWater::choice>, choice({"off", "ocean", "lake"}),
     "Unless given, a level makes an ocean, or with a region a lake", {"Water", "Kind"}},
    {"water", "water-level", member<&Scene::water, &SceneWater::level_m>,
     number("Y", -max_coordinate_m, max_coordinate_m),
     "Water stands this high; at the map's own 0 unless given", {"Water", "Level", "%.2f m"}, needs::water},
});

constexpr auto import_rows = std::to_array<SettingRow<ImportSettings>>({
    {"terrain", "spacing", instead_of<&ImportSettings::spacing_m, &ImportSettings::extent_m>,
     lengths_up_to(max_spacing_m), "Metres between samples; overrides the heightmap"},
    {"terrain", "extent", instead_of<&ImportSettings::extent_m, &ImportSettings::spacing_m>,
     lengths_up_to(max_coordinate_m), "Metres across the map, instead of a spacing"},
    {"terrain", "height-range", member<&ImportSettings::height_range>, height_range_form,
     "Metres for the sample type's lowest and highest code"},
    {"terrain", "height-unit", member<&ImportSettings::height_unit>, choice({"m", "cm", "ft", "us-ft"}),
     "The unit of the heightmap's values"},
    {"terrain", "nodata", member<&ImportSettings::no_data>, {Kind::number, "V", "a number", -INFINITY, INFINITY},
     "The sample value that marks a void"},
    {"terrain", "voids", member<&ImportSettings::voids>, choice({"fill", "hole", "auto"}),
     "Samples with no height; auto fills those with ground all round"},
    {"terrain", "encoding", member<&ImportSettings::encoding>, choice({"terrain-rgb", "terrarium"}),
     "How a colour picture holds its heights"},
    {"terrain", "raw-size", member<&ImportSettings::raw_size>,
     size("two sides from {low} to {high} samples", 2, max_side_samples), "Samples in a RAW file that is not square"},
    {"terrain", "raw-type", member<&ImportSettings::raw_type>, choice({"uint8", "uint16", "int16", "float32"}),
     "The samples of a RAW file"},
    {"terrain", "byte-order", member<&ImportSettings::byte_order>, choice({"little", "big"}),
     "Of a RAW file; little unless given"},
    {"terrain", "tile-y", member<&ImportSettings::tile_y>, choice({"south", "north"}),
     "Which way y grows in tiles named NAME_x0_y0"},
    {"terrain", "tile-overlap", member<&ImportSettings::tile_overlap_samples>,
     whole_number(0, max_tile_overlap_samples), "Samples that such tiles share with a neighbour"},
    {"terrain", "flip-rows", member<&ImportSettings::flip_rows>, on_off, "Swap the heightmap's north and south"},
    {"terrain", "smooth", member<&ImportSettings::smooth>, on_off,
     "Remove the terraces of 8-bit or other coarse heights"},
});

constexpr auto camera_rows = std::to_array<SettingRow<SceneCamera>>({
    {"camera", "eye", member<&SceneCamera::eye_m>, point_within(max_coordinate_m), "Where the camera is, in metres"},
    {"camera", "look", member<&SceneCamera::target_m>, point_within(max_coordinate_m), "The point that it looks at"},
    {"camera", "up", member<&SceneCamera::up>, direction("an up direction that is not zero"),
     "Its up direction; 0,1,0 unless given"},
    {"camera", "fov", member<&SceneCamera::fov_degrees>, number("DEGREES", min_fov_degrees, max_fov_degrees),
     "Its vertical field of view; 60 unless given"},
    {"camera", "size", member<&SceneCamera::size_px>,
     size("two sides from {low} to {high} pixels", 1, max_picture_side_px),
     "The picture's size; 1920x1080 unless given"},
});

constexpr auto last_rows = std::to_array<SettingRow<Scene>>({
    {"terrain", "origin", member<&Scene::origin_m>, point_within(max_origin_m),
     "Where the map's north-west corner is, at height 0"},
    {"camera", "time", member<&Scene::time_s>, number("SECONDS", -max_time_s, max_time_s),
     "The moment of waves and animations"},
    {"factors", "importance", importance_file, file_name,
     "A PNG over the map: white for more, black for less", {}, needs::terrain_factors},
    {"subject", "floor", member<&Scene::has_floor>, on_off,
     "A plain floor under it; on unless the eye is lower", {}, needs::subject},
});

// clang-format on

/// Bits of `needs`.
unsigned drawn_in(const Scene& scene) {
    unsigned drawn = scene.models.empty() ? 0 : needs::models;
    if (scene.water.is_on()) drawn |= needs::water;
    if (scene.water.kind() == WaterChoice::lake) drawn |= needs::lake;
    if (shows_model(scene))
        return drawn | needs::subject | needs::models | needs_of(scene.subject.tessellation.rule);
    if (scene.look.show == Show::error) drawn |= needs::error_view;
    const Lod lod = scene.renderer.detail.lod;
    if (lod == Lod::error) return drawn | needs::error_rule;
    if (lod >= Lod::chunks) return drawn | needs::chunks_rule;
    return drawn | needs::terrain_factors | needs_of(mesh_rules[static_cast<std::size_t>(lod)]);
}

}  // namespace

SettingFields joined(SettingFields fields, const SettingFields& more) {
    fields.insert(fields.end(), more.begin(), more.end());
    return fields;
}

SettingFields fields_of(Scene& scene) {
    const unsigned drawn = drawn_in(scene);
    SettingFields fields;
    add_fields<Scene>(fields, first_rows, scene, drawn);
    add_fields<ImportSettings>(fields, import_rows, scene.import);
    add_fields<SceneCamera>(fields, camera_rows, scene.camera);
    add_fields(fields, look_table(), scene.look, drawn);
    add_fields(fields, water_table(), scene.water.others, drawn);
    for (SettingField& field : fields_of(scene.renderer, drawn))
        if (field.name != "lod") fields.push_back(std::move(field));
    for (SettingField& field : subject_fields(scene.subject)) {
        field.section = subject_key;
        field.has_effect = field.has_effect && (drawn & needs::subject) != 0;
        fields.push_back(std::move(field));
    }
    add_fields<Scene>(fields, last_rows, scene, drawn);

    SettingFields in_order;
    in_order.reserve(fields.size());
    for (const char* section :
         {"terrain", "camera", "detail", "factors", "drawing", "water", "subject", "look"})
        for (SettingField& field : fields)
            if (field.section == section) in_order.push_back(std::move(field));
    return in_order;
}

}  // namespace talus
