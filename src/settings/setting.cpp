#include "talus/setting.hpp"

#include <fmt/format.h>

#include "core/failure.hpp"
#include "settings/row.hpp"

namespace talus {
namespace {

Result<double> read_as(const SettingForm& form, const Setting& setting) {
    return guarded([&] {
        const std::optional<SettingValue> value = form.parse(setting.text);
        if (!value) refuse_setting("--" + setting.name, setting.text, form);
        return value->numbers[0];
    });
}

}  // namespace

std::string SettingField::text() const {
    const SettingValue value = get();
    return is_optional && value.empty() ? automatic_text : form.print(value);
}

bool SettingField::read(std::string_view given) const {
    const std::optional<SettingValue> value =
        is_optional && given == automatic_text ? SettingValue() : form.parse(given);
    if (value) set(*value);
    return value.has_value();
}

const SettingField* find_field(const SettingFields& fields, std::string_view name) {
    const auto field = std::ranges::find(fields, name, &SettingField::name);
    return field == fields.end() ? nullptr : &*field;
}

void refuse_setting(std::string_view name, std::string_view text, const SettingForm& form) {
    fail("{} cannot be '{}'; give {}{}", name, text, form.expected(),
         form.is_array() ? ", as " + form.shape() : "");
}

void check_ranges(const SettingFields& fields, std::string_view prefix) {
    for (const SettingField& field : fields)
        if (const SettingValue value = field.get(); !value.empty() && !field.form.accepts(value))
            refuse_setting(fmt::format("{}{}", prefix, field.name), field.text(), field.form);
}

void apply_setting(const SettingFields& fields, const Setting& setting) {
    const SettingField* field = find_field(fields, setting.name);
    if (!field)
        fail("a scene has no setting '{}'; use a name that 'talus render --help' lists", setting.name);
    if (!field->read(setting.text)) refuse_setting("--" + setting.name, setting.text, field->form);
}

bool gives(std::span<const Setting> settings, std::string_view name) {
    return std::ranges::any_of(
        settings, [&](const Setting& given) { return given.name == name && given.text != automatic_text; });
}

Result<double> read_number(const Setting& setting, double low, double high) {
    return read_as(forms::number("", low, high), setting);
}

Result<std::int64_t> read_whole_number(const Setting& setting, std::int64_t low, std::int64_t high) {
    return read_as(forms::whole_number(static_cast<double>(low), static_cast<double>(high)), setting)
        .map([](double number) { return static_cast<std::int64_t>(number); });
}

Result<std::size_t> read_choice(const Setting& setting, const std::vector<std::string>& names) {
    return guarded([&] {
        const auto name = std::ranges::find(names, setting.text);
        if (name == names.end())
            fail("--{} cannot be '{}'; give one of {}", setting.name, setting.text, fmt::join(names, ", "));
        return static_cast<std::size_t>(name - names.begin());
    });
}

}  // namespace talus
