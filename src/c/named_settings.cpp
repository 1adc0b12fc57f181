#include "c/named_settings.hpp"

#include "c/boundary.hpp"

namespace talus::c {
namespace {

/// Fails unless one of the fields has the name, and takes the text if there is one.
const SettingField& read_named(const SettingFields& fields, const char* owner, const char* name,
                               const char* text) {
    const SettingField* field = find_field(fields, not_null(name, "the setting's name"));
    if (!field) fail("{} has no setting '{}'; docs/reference/settings.md has the names", owner, name);
    if (text && !field->read(text)) refuse_setting(name, text, field->form);
    return *field;
}

}  // namespace

bool is_look_setting(const char* name) {
    return find_row(look_table(), not_null(name, "the setting's name")) != nullptr;
}

void NamedLook::set(const char* name, const char* text) {
    Look look;
    SettingFields fields;
    add_fields(fields, look_table(), look);
    SettingValue value = read_named(fields, "a look", name, text).get();
    const SettingRow<Look>* row = find_row(look_table(), name);
    std::erase_if(values_, [row](const auto& given) { return given.first == row; });
    if (text) values_.emplace_back(row, std::move(value));
}

void NamedLook::apply_to(Look& look) const {
    for (const auto& [row, value] : values_) row->access.set(look, value);
}

std::vector<Setting> with_setting(std::vector<Setting> named, const char* name, const char* text) {
    DrawingSettings scratch;
    read_named(fields_of(scratch), "a renderer", name, text);
    std::erase_if(named, [name](const Setting& given) { return given.name == name; });
    if (text) named.push_back({name, text});
    return named;
}

RenderSettings overridden(const RenderSettings& settings, std::span<const Setting> named) {
    if (named.empty()) return settings;
    DrawingSettings drawing{settings};
    // A struct cannot leave the shading out, so these two choose it as their flags do.
    drawing.is_shading_automatic =
        settings.shading == Shading::deferred && (gives(named, "msaa") || gives(named, "normals"));
    apply_settings(fields_of(drawing), drawing, named);
    drawing.shading = drawing.shading_in_use();
    return drawing;
}

}  // namespace talus::c
