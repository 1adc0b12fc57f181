// Writes docs/reference/settings.md from the tables, and checks what holds for every row.
#include <cstdlib>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "settings/tables.hpp"
#include "support/files.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/scene.hpp"

namespace talus::test {
namespace {

constexpr const char* introduction = R"(# Settings

A setting has one name, as a flag, as a key of a [scene file](../guides/scenes.md) and in the C API.

```sh
talus render canyon.talus --haze-scale 2 --sun 120,35 --sky off -o hazy.png
```

```toml
[look]
haze-scale = 2
sun = [120, 35]
sky = false
```

```c
talus_offscreen_set(offscreen, "haze-scale", "2");
```

The tables give values as a flag or C takes them. In a scene file, numbers, arrays, `true` and `false` are TOML's own,
and words and file names go in quotes. A default of `auto` can be given too, and leaves the setting unset. For a
file, `none` means that there is none. Every name is a scene's key, and the last column says what else it is.

| Also | Meaning |
|---|---|
| flag | A flag of the tool, after two dashes |
| C renderer | A name for `talus_renderer_set` and `talus_offscreen_set` |
| C look | A name for `talus_view_set` and `talus_offscreen_set` |
| baked | `talus bake` stores it in the world |

This page is made from the tables of settings. After a change to one, run
`TALUS_WRITE_REFERENCE=1 build/release/bin/scene_tests`.
)";

/// One of each thing that has settings, with its defaults.
struct Defaults {
    Scene scene;
    SceneLayer layer;
    PointLight light;
    SceneModel model;

    SettingFields fields() {
        SettingFields all = fields_of(scene);
        for (const SettingFields& more :
             {fields_of(scene.materials), fields_of(layer), fields_of(light), fields_of(model)})
            all.insert(all.end(), more.begin(), more.end());
        return all;
    }
};

std::string other_uses(const SettingField& field) {
    if (!is_flag_section(field.section) || field.name == "file") return "";
    DrawingSettings drawing;
    std::string uses = "flag";
    if (find_field(fields_of(drawing), field.name) != nullptr) uses += ", C renderer";
    if (find_row(look_table(), field.name)) uses += ", C look";
    return is_baked_setting(std::string(field.name)) ? uses + ", baked" : uses;
}

std::string heading_for(std::string_view section) {
    const bool is_flag = is_flag_section(section);
    const bool repeats = !is_flag && section != "materials";
    return fmt::format("\n## `{}`\n\n| Name | Values | Default | Meaning |{}\n|---|---|---|---|{}\n",
                       repeats ? fmt::format("[[{}]]", section) : fmt::format("[{}]", section),
                       is_flag ? " Also |" : "", is_flag ? "---|" : "");
}

std::string line_for(const SettingField& field) {
    const SettingForm& form = field.form;
    const std::string text = field.text();
    return fmt::format("| `{}` | {}{} | {} | {} |{}\n", field.name,
                       form.is_array() ? "`" + form.shape() + "`: " : "", form.expected(),
                       text.empty() ? "" : "`" + text + "`", field.help,
                       is_flag_section(field.section) ? " " + other_uses(field) + " |" : "");
}

std::string reference_page() {
    Defaults defaults;
    std::string page = introduction;
    std::string_view section;
    const SettingFields flags = fields_of(defaults.scene);
    std::string repeated;
    int count = 0;
    for (const SettingField& field : defaults.fields()) {
        if (std::exchange(section, field.section) != field.section) page += heading_for(section);
        const SettingField* flag = section == "model" ? find_field(flags, field.name) : nullptr;
        if (flag != nullptr && std::string_view(flag->help) == field.help && flag->text() == field.text()) {
            repeated += fmt::format("{}`{}`,", count++ % 5 == 0 ? "\n" : " ", field.name);
        } else {
            page += line_for(field);
        }
    }
    repeated.back() = '.';
    return page +
           "\nA model also takes these keys of `[factors]` and `[subject]`, for itself alone:" + repeated +
           "\n";
}

TEST(SettingTables, TheReferencePageIsUpToDate) {
    const std::filesystem::path page = fixture("../../docs/reference/settings.md");
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread runs.
    if (std::getenv("TALUS_WRITE_REFERENCE")) write_file(page, reference_page());
    EXPECT_EQ(read_file(page), reference_page()) << "run this test with TALUS_WRITE_REFERENCE=1";
}

TEST(SettingTables, EachRowHasAMemberOfItsOwn) {
    Defaults defaults;
    const SettingFields fields = defaults.fields();
    for (const SettingField& field : fields) {
        if (field.name == "splat" || (field.section == "model" && field.name.starts_with("position")))
            continue;
        SCOPED_TRACE(fmt::format("[{}] {}", field.section, field.name));
        const SettingValue before = field.get();
        std::vector<std::string> texts{"2", "1000", "0.25", "4x3", "2,3", "0.25,0.5,0.75", "1,2,3,4"};
        texts.insert(texts.end(), field.form.choices().begin(), field.form.choices().end());
        const auto other = std::ranges::find_if(texts, [&](const std::string& text) {
            return field.form.parse(text).value_or(before) != before;
        });
        ASSERT_NE(other, texts.end());

        Defaults changed;
        const SettingFields after = changed.fields();
        ASSERT_TRUE(after[&field - fields.data()].read(*other));
        for (std::size_t index = 0; index < fields.size(); ++index)
            EXPECT_EQ(after[index].get() != fields[index].get(), &fields[index] == &field)
                << after[index].name;
    }
}

TEST(SettingTables, EverySliderLiesWithinItsSettingsRange) {
    Defaults defaults;
    for (const SettingField& field : defaults.fields()) {
        for (const PanelRow& row : field.panel) {
            EXPECT_FALSE(row.low < field.form.low || row.high > field.form.high) << field.name;
            EXPECT_EQ(*row.group == 0, *row.label == 0) << field.name;
        }
    }
}

TEST(SettingTables, AWorldKeepsEverySettingOfItsLook) {
    for (const SettingRow<Look>& row : baked_look_table()) {
        Look look;
        SettingValue value = row.access.get(look);
        value.numbers[0] = row.form.is_whole ? 1 - value.numbers[0] : 0.375;
        row.access.set(look, value);
        const World world = must(make_world({2, 2}, [](int /*x*/, int /*z*/) {
                                     return 0;
                                 }).with(must(make_appearance({.look = look}))));
        EXPECT_TRUE(look != Look() && world.appearance_info().look == look) << row.name;
    }
}

}  // namespace
}  // namespace talus::test
