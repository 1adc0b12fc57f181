// Brings changes into a scene file's text, and leaves the rest of it as its author wrote it.
#include <algorithm>

#include "core/failure.hpp"
#include "core/input_file.hpp"
#include "io/scene/scene_file.hpp"
#include "io/scene/toml_editor.hpp"
#include "talus/output_file.hpp"
#include "talus/url.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

/// A scene's text while changes are brought into it.
class Revision {
public:
    Revision(const SceneText& source, Scene wanted)
        : file_(source.file), editor_(source.text), wanted_(std::move(wanted)) {}

    SceneText result() const { return {file_, editor_.text()}; }
    /// As the text stands, with no overrides.
    Scene stored() const { return scene_of(parse_scene_file(result()), file_); }

    /// The keys that told how to read the old terrain do not apply to a new one.
    void change_terrain(const Scene& before) {
        Scene usual;
        Scene old_scene = editor_.text().empty() ? usual : before;
        const bool is_new_file = old_scene.terrain != wanted_.terrain;
        Scene in_text = editor_.text().empty() ? usual : stored();
        const TomlTable table{terrain_section};
        for (const SettingField& row : fields_of(wanted_)) {
            if (row.section != terrain_section) continue;
            const std::string key(row.name);
            const SceneChange change{terrain_section, 0, {key, row.text()}};
            const auto has_it = [&](Scene& scene) {
                return field_of(scene, change).text() == change.setting.text;
            };
            if (has_it(in_text) || (has_it(old_scene) && !(is_new_file && has_it(usual)))) continue;
            if (editor_.has(table, key)) {
                editor_.comment_out(table, key,
                                    has_it(usual) ? std::nullopt : std::optional(value_of(change)));
            } else {
                editor_.set(table, key, value_of(change));
            }
        }
    }

    void change_settings(const std::vector<SceneChange>& changes) {
        Scene in_text = stored();
        Scene tier{.renderer = {{.detail = with_quality({}, wanted_.renderer.quality)}}};
        const bool has_new_tier = std::ranges::any_of(
            changes, [](const SceneChange& change) { return change.setting.name == "quality"; });
        for (const SceneChange& change : changes) {
            if (change.section == terrain_section) continue;
            const auto has_it = [&](Scene& scene) {
                return field_of(scene, change).text() == change.setting.text;
            };
            // A key that is absent follows the tier, a baked look or a program's defaults.
            const bool is_needless = editor_.has({change.section, change.table}, change.setting.name)
                                         ? has_it(in_text)
                                         : has_new_tier && is_flag_section(change.section) &&
                                               is_tier_setting(change.setting.name) && has_it(tier);
            if (!is_needless) set(change);
        }
    }

    /// Stores as few of the overrides as make the text valid.
    void repair(const std::function<bool(const Scene&)>& is_valid) {
        const Scene in_text = stored();
        if (is_valid(in_text)) return;
        std::vector<SceneChange> needed = changes_between(in_text, wanted_);
        std::erase_if(needed, [](const SceneChange& change) {
            return !is_flag_section(change.section) || change.section == terrain_section;
        });
        for (std::size_t index = needed.size(); index-- > 0;) {
            Scene without = in_text;
            for (const SceneChange& change : needed)
                if (&change != &needed[index]) field_of(without, change).read(change.setting.text);
            if (is_valid(without)) needed.erase(needed.begin() + static_cast<std::ptrdiff_t>(index));
        }
        for (const SceneChange& change : needed) set(change);
    }

private:
    std::string value_of(const SceneChange& change) {
        const SettingField field = field_of(wanted_, change);
        return value_in_file(file_, field.text(), field.form);
    }

    void set(const SceneChange& change) {
        editor_.set({change.section, change.table}, change.setting.name, value_of(change));
        const bool is_of_model = change.section == models_key;
        if (change.setting.name != "factor" || !(is_of_model || shows_model(wanted_))) return;
        // A model's factor with no rule would be read as a fixed one.
        const SceneChange rule{is_of_model ? models_key : "detail", change.table, {"lod"}};
        if (!editor_.has({rule.section, rule.table}, rule.setting.name))
            editor_.set({rule.section, rule.table}, rule.setting.name, value_of(rule));
    }

    fs::path file_;
    TomlEditor editor_;
    Scene wanted_;
};

void check_scene_name(const fs::path& file) {
    if (!is_scene_file(file)) fail("'{}' is no name for a scene; end it in .toml", file.string());
}

}  // namespace

Result<SceneText> read_scene_text(const fs::path& file) {
    return guarded([&] {
        const InputFile input(file);
        if (input.size_bytes() > max_scene_file_bytes)
            fail("'{}' is over {} KB, too large for a scene; check that it is the right file", input.name(),
                 max_scene_file_bytes >> 10);
        SceneText scene{file, std::string(input.size_bytes(), '\0')};
        input.read(0, std::as_writable_bytes(std::span(scene.text)));
        return scene;
    });
}

Result<> write_scene_text(const SceneText& scene) {
    return guarded([&] {
        check_scene_name(scene.file);
        if (scene.text.size() > max_scene_file_bytes)
            fail("the scene would take over {} KB; move its files nearer to it, or place fewer models",
                 max_scene_file_bytes >> 10);
        OutputFile file = value_or_fail(OutputFile::create(scene.file));
        value_or_fail(file.write(std::as_bytes(std::span(scene.text))));
        value_or_fail(file.commit());
    });
}

Result<SceneText> moved_to(const SceneText& scene, const fs::path& file) {
    return guarded([&] {
        check_scene_name(file);
        std::error_code ignored;
        if (scene.text.empty() ||
            equivalent(absolute(scene.file).parent_path(), absolute(file).parent_path(), ignored))
            return SceneText{file, scene.text};
        std::ignore = parse_scene_file(scene);  // So every key is known.
        Scene any{
            .look = {.lights = {PointLight()}}, .materials = {{SceneLayer()}}, .models = {SceneModel()}};
        TomlEditor editor(scene.text);
        editor.rewrite_strings([&](const TomlTable& table, std::string_view key,
                                   const std::string& name) -> std::optional<std::string> {
            const SettingForm form = field_of(any, {table.section, 0, {std::string(key)}}).form;
            if (form.kind != forms::Kind::file || name == no_file_text || is_url(name) ||
                fs::path(name).is_absolute())
                return std::nullopt;
            return value_in_file(file, (scene.file.parent_path() / name).string(), form);
        });
        return SceneText{file, editor.text()};
    });
}

Result<SceneText> with_changes(const SceneText& scene, const Scene& before, const Scene& after,
                               const SceneCheck& check) {
    return guarded([&] {
        value_or_fail(validate(after));
        Revision revision(scene, after);
        revision.change_terrain(before);
        const auto counts = [](const Scene& one) {
            return std::pair(one.materials.layers.size(), one.models.size());
        };
        if (counts(before) != counts(after) || counts(revision.stored()) != counts(after) ||
            before.look.lights.size() != after.look.lights.size())
            fail("'{}' has other layers, lights or models; add or remove those in the file",
                 scene.file.string());
        const std::vector<SceneChange> changes = changes_between(before, after);
        revision.change_settings(changes);
        if (!changes.empty())
            revision.repair(
                [&](const Scene& stored) { return validate(stored) && (!check || check(stored)); });
        return revision.result();
    });
}

}  // namespace talus
