#include <algorithm>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "core/failure.hpp"
#include "io/scene/key_advice.hpp"
#include "io/scene/scene_file.hpp"
#include "io/scene/toml_text.hpp"
#include "talus/url.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

/// Relative, so that a project's folder can move, unless the file is far from the scene. Links stay in it
/// wherever it leads to the file with them.
std::string path_from(const fs::path& scene_file, const fs::path& file) {
    const fs::path scene_folder = absolute(scene_file).parent_path();
    const fs::path file_folder = absolute(file).parent_path();
    const auto way_between = [](const fs::path& from, const fs::path& to) {
        const fs::path near = to.lexically_relative(from);
        const auto steps_up = std::count(near.begin(), near.end(), "..");
        const bool shares_a_folder = steps_up + 1 < std::ranges::distance(from.parent_path());
        return !near.empty() && (steps_up == 0 || (steps_up <= 2 && shares_a_folder)) ? near : to;
    };
    // Each ends in a slash. After a link, ".." leads elsewhere than its spelling suggests.
    const auto spelt = [](const fs::path& folder) { return (folder / "").lexically_normal(); };
    const auto real = [](const fs::path& folder) { return weakly_canonical(folder) / ""; };
    fs::path way = way_between(spelt(scene_folder), spelt(file_folder));
    if (real(scene_folder / way) != real(file_folder))
        way = way_between(real(scene_folder), real(file_folder));
    return forms::file_name.print(forms::value_of((way / file.filename()).lexically_normal()));
}

std::string in_quotes(const std::string& text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') quoted += '\\';
        const int code = static_cast<unsigned char>(c);
        quoted += code < ' ' || code == 127 ? fmt::format("\\u{:04X}", code) : std::string(1, c);
    }
    quoted += '"';
    try {
        std::ignore = toml::parse("text = " + quoted);
    } catch (const toml::parse_error&) {
        fail("the name '{}' is not UTF-8, which a scene file must be; rename it", one_line(text));
    }
    return quoted;
}

std::string assignment(const fs::path& path, const SettingField& row) {
    return fmt::format("{} = {}", row.name, value_in_file(path, row.text(), row.form));
}

std::string commented(const std::string& line, const std::string& comment) {
    return fmt::format("{:<36}  # {}\n", line, comment);
}

std::string settings_text(const fs::path& path, const SettingFields& table,
                          const std::vector<std::string>& from_tier) {
    std::string text;
    std::string_view section;
    for (const SettingField& row : table) {
        if (std::exchange(section, row.section) != row.section)
            text += fmt::format("\n{}\n", heading_of(section));
        text += std::ranges::count(from_tier, row.name) > 0
                    ? commented("# " + assignment(path, row), "Follows the quality unless set")
                    : commented(assignment(path, row), row.help);
    }
    return text;
}

/// For a section that repeats, where every key would bury the few that matter.
std::string unusual_keys_text(const fs::path& path, const SettingFields& rows, const SettingFields& usual) {
    std::string text = fmt::format("\n{}\n", heading_of(rows.front().section));
    for (const SettingField& row : rows)
        if (row.text() != find_field(usual, row.name)->text()) text += assignment(path, row) + "\n";
    return text;
}

std::string model_text(const fs::path& path, SceneModel model) {
    SceneModel usual;
    // A factor with no rule would be read as a fixed one.
    if (model.tessellation.factors.fixed != usual.tessellation.factors.fixed)
        usual.tessellation.rule = MeshRule::fixed;
    std::vector<std::string> places;
    places.reserve(model.places.size());
    for (const ModelPlace& place : model.places) {
        if (place.turn_degrees != 0 && !place.y_m)
            fail("a scene file cannot turn a place that has no y; give it a y of 0, and drop the model");
        places.push_back(as_array(text_of(place)));
    }
    return unusual_keys_text(path, fields_of(model), fields_of(usual)) +
           (places.size() == 1 ? fmt::format("position = {}\n", places[0])
                               : fmt::format("{} = [{}]\n", positions_key, fmt::join(places, ", ")));
}

std::string materials_text(const fs::path& path, SceneMaterials materials) {
    if (materials == SceneMaterials()) return "";
    std::vector<std::string> splat_maps;
    splat_maps.reserve(materials.splat_maps.size());
    for (const fs::path& map : materials.splat_maps) splat_maps.push_back(in_quotes(path_from(path, map)));
    std::string text = fmt::format("\n{}\n", heading_of(materials_key));
    for (const SettingField& row : fields_of(materials))
        text +=
            commented(row.name == splat_key ? fmt::format("{} = [{}]", row.name, fmt::join(splat_maps, ", "))
                                            : assignment(path, row),
                      row.help);

    SceneLayer usual;
    for (SceneLayer& layer : materials.layers)
        text += unusual_keys_text(path, fields_of(layer), fields_of(usual));
    return text;
}

}  // namespace

std::string value_in_file(const fs::path& path, std::string text, const SettingForm& form) {
    if (form.kind == forms::Kind::file && text != no_file_text && !is_url(text)) text = path_from(path, text);
    if (form.is_quoted() || text == automatic_text) return in_quotes(text);
    if (form.kind == forms::Kind::on_off) return text == "on" ? "true" : "false";
    return form.is_array() ? as_array(text) : text;
}

SceneText whole_text_of(const fs::path& path, Scene scene, const std::vector<std::string>& from_tier) {
    std::string text =
        "# A Talus scene. Each key may be left out. Those up to the end of [look] are also flags of the "
        "talus command.\n";
    if (scene.look.lights.empty() && scene.given.contains(lights_key))
        text += commented(fmt::format("{} = []", lights_key), "Not even a baked world's own");
    SettingFields table = fields_of(scene);
    if (!shows_model(scene))
        std::erase_if(table, [](const SettingField& row) { return row.section == subject_key; });
    text += settings_text(path, table, from_tier) + materials_text(path, scene.materials);
    for (PointLight& light : scene.look.lights) text += settings_text(path, fields_of(light), {});
    for (const SceneModel& model : scene.models) text += model_text(path, model);
    return {path, text};
}

}  // namespace talus
