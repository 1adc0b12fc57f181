#include "io/scene/scene_file.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "core/failure.hpp"
#include "io/scene/key_advice.hpp"
#include "io/scene/toml_text.hpp"
#include "talus/url.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

/// The value as a flag would have it. Empty, which no setting takes, if it has the wrong type.
std::string text_of(const toml::node& node, const SettingForm& form) {
    if (const auto* text = node.as_string(); text && (**text).find('\0') == std::string::npos) return **text;
    if (form.is_quoted()) return "";
    if (const auto* on = node.as_boolean()) return **on ? "on" : "off";
    const auto number = [](const toml::node& item) {
        if (const auto* whole = item.as_integer()) return fmt::to_string(**whole);
        return item.is_floating_point() ? fmt::to_string(**item.as_floating_point()) : "";
    };
    const toml::array* array = node.as_array();
    if (!array || !form.is_array()) return number(node);
    std::vector<std::string> numbers;
    for (const toml::node& item : *array) numbers.push_back(number(item));
    return fmt::to_string(fmt::join(numbers, form.kind == forms::Kind::size ? "x" : ","));
}

std::string expected_in_file(const SettingForm& form) {
    if (form.kind == forms::Kind::on_off) return "true or false";
    if (form.is_quoted()) return form.expected() + ", in quotes";
    return form.expected() + (form.is_array() ? ", as " + as_array(form.shape()) : "");
}

std::string mention_of(const fs::path& path, const toml::source_region& place) {
    return fmt::format("'{}', line {}", path.string(), place.begin.line);
}

[[noreturn]] void fail_at(const fs::path& path, const toml::source_region& place,
                          const std::string& message) {
    fail("{}: {}", mention_of(path, place), one_line(message));
}

/// The last byte of the string that starts at `start`, or the text's end.
std::size_t end_of_string(std::string_view text, std::size_t start) {
    const char quote = text[start];
    std::string delimiter(3, quote);
    if (!text.substr(start).starts_with(delimiter)) delimiter = quote;
    std::size_t at = start + delimiter.size();
    while (at < text.size() && !text.substr(at).starts_with(delimiter))
        at += quote == '"' && text[at] == '\\' ? 2 : 1;
    // A string in three quotes may end in quotes of its own.
    return delimiter.size() == 1 ? at : std::min(text.find_first_not_of(quote, at), text.size()) - 1;
}

/// toml++ recurses for each bracket and each part of a dotted key, and sets no limit to the parts.
void check_nesting(const fs::path& path, std::string_view text) {
    constexpr int most_levels = 8;
    int brackets = 0;
    int dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'') at = end_of_string(text, at);
        if (letter == '#') at = std::min(text.find('\n', at), text.size()) - 1;
        if (letter == '[' || letter == '{') ++brackets;
        if (letter == ']' || letter == '}') --brackets;
        if (letter == '.') ++dots;
        if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
        if (std::max(brackets, dots) <= most_levels) continue;
        const auto line = static_cast<toml::source_index>(1 + std::ranges::count(text.substr(0, at), '\n'));
        fail_at(path, {{line}},
                "this is nested deeper than any key of a scene; write TOML in UTF-8, with words in quotes");
    }
}

toml::table parse_toml(const fs::path& path, std::string_view text) {
    check_nesting(path, text);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        fail_at(path, error.source(),
                fmt::format("{}; write TOML in UTF-8, with words in quotes and backslashes in 'single' ones",
                            error.description()));
    }
}

/// Sets the row's field too.
Setting read_value(const fs::path& path, const SettingField& row, const toml::node& value) {
    const std::string text = text_of(value, row.form);
    const bool is_path =
        row.form.kind == forms::Kind::file && !text.empty() && text != no_file_text && !is_url(text);
    Setting setting{std::string(row.name), is_path ? (path.parent_path() / text).string() : text};
    if (!row.read(setting.text)) {
        std::ostringstream given;
        if (text.empty() || value.is_array() || value.is_boolean()) {
            given << "this " << value.type();
        } else {
            given << "'" << text << "'";
        }
        fail_at(path, value.source(),
                fmt::format("{} cannot be {}; give {}", row.name, given.str(), expected_in_file(row.form)));
    }
    return setting;
}

/// Reads each key into its row. `elsewhere` has the rows that a misplaced key may have meant.
std::vector<Setting> read_section(const fs::path& path, const std::string& section, const toml::table& keys,
                                  const SettingFields& table, const SettingFields& elsewhere = {}) {
    std::vector<Setting> settings;
    for (const auto& [key, value] : keys) {
        const SettingField* row = find_field(table, key.str());
        if (!row || row->section != section)
            fail_at(path, key.source(),
                    fmt::format("{} has no '{}'; {}", heading_of(section), key.str(),
                                advice_on(joined(table, elsewhere), std::string(key.str()), section)));
        if ((row->name == splat_key || row->name == positions_key) && value.is_array()) {
            for (const toml::node& item : *value.as_array()) read_value(path, *row, item);
        } else {
            settings.push_back(read_value(path, *row, value));
        }
    }
    return settings;
}

/// The tables of a section that repeats.
std::vector<const toml::table*> tables_of(const fs::path& path, const toml::table& document,
                                          const char* section, std::size_t most) {
    const toml::node* node = document.get(section);
    if (!node) return {};
    const toml::array* array = node->as_array();
    if (!array || (!array->empty() && !array->is_array_of_tables()))
        fail_at(path, node->source(),
                fmt::format("start each {0} with a line [[{0}]], in double brackets", section));
    if (array->size() > most)
        fail_at(path, (*array)[most].source(), fmt::format("a scene may have up to {} {}s", most, section));
    std::vector<const toml::table*> tables;
    for (const toml::node& item : *array) tables.push_back(item.as_table());
    return tables;
}

void read_layers(const fs::path& path, const toml::table& document, SceneMaterials& materials) {
    for (const toml::table* keys : tables_of(path, document, layers_key, max_layers)) {
        read_section(path, layers_key, *keys, fields_of(materials.layers.emplace_back()),
                     fields_of(materials));
        if (const Result<> valid =
                guarded([&] { check_scene_layer(materials, materials.layers.size() - 1); });
            !valid)
            fail_at(path, keys->source(), valid.error().message);
    }
    if (const toml::node* keys = document.get(materials_key))
        if (const Result<> valid = validate(materials); !valid)
            fail_at(path, keys->source(), valid.error().message);
}

std::vector<PointLight> read_lights(const fs::path& path, const toml::table& document) {
    std::vector<PointLight> lights;
    for (const toml::table* keys : tables_of(path, document, lights_key, max_point_lights)) {
        read_section(path, lights_key, *keys, fields_of(lights.emplace_back()));
        if (!keys->contains("position"))
            fail_at(path, keys->source(), "this light is nowhere; give it position = [X, Y, Z]");
    }
    return lights;
}

std::vector<SceneModel> read_model_tables(const fs::path& path, const toml::table& document) {
    constexpr std::size_t most_tables = 1024;
    std::vector<SceneModel> models;
    for (const toml::table* keys : tables_of(path, document, models_key, most_tables)) {
        SceneModel& model = models.emplace_back();
        model.mention = {mention_of(path, keys->source())};
        if (keys->contains("factor")) model.tessellation.rule = MeshRule::fixed;
        read_section(path, models_key, *keys, fields_of(model));
        value_or_fail(validate(model));
    }
    return models;
}

}  // namespace

SceneFile parse_scene_file(const SceneText& scene) {
    const fs::path& path = scene.file;
    const toml::table document = parse_toml(path, scene.text);
    SceneFile file;
    Scene scratch;
    SceneLayer any_layer;
    PointLight any_light;
    SceneModel any_model;
    const SettingFields table = joined(fields_of(scratch), fields_of(file.materials));
    const SettingFields repeating =
        joined(joined(fields_of(any_layer), fields_of(any_light)), fields_of(any_model));
    for (const auto& [section, keys] : document) {
        const std::string name(section.str());
        if (name == layers_key || name == lights_key || name == models_key) continue;
        if (!keys.is_table() || std::ranges::count(table, name, &SettingField::section) == 0)
            fail_at(
                path, section.source(),
                fmt::format("'{}' is no section of a scene; {}", name,
                            advice_on(joined(table, repeating), name == "terrain" ? terrain_key : name, "")));
        const std::vector<Setting> settings = read_section(path, name, *keys.as_table(), table, repeating);
        if (name != materials_key)
            file.settings.insert(file.settings.end(), settings.begin(), settings.end());
    }
    read_layers(path, document, file.materials);
    if (document.contains(lights_key)) file.lights = read_lights(path, document);
    file.models = read_model_tables(path, document);
    if (scratch.terrain.empty() || is_scene_file(scratch.terrain))
        fail("'{}' names no terrain; under [terrain], give a heightmap or a world as file = \"NAME\"",
             path.string());
    return file;
}

}  // namespace talus
