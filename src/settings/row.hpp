#pragma once

// A table lists the settings of one struct. Flags and their help, a scene's keys, the panel, range checks,
// baked looks, the names in C and docs/reference/settings.md all follow from its rows.

#include <type_traits>

#include "settings/forms.hpp"
#include "settings/members.hpp"
#include "talus/setting.hpp"

namespace talus {

/// Bits for what a scene draws. A setting has an effect if any of those that it needs is set.
namespace needs {
inline constexpr unsigned error_rule = 1 << 0;  // These two are the terrain's alone.
inline constexpr unsigned chunks_rule = 1 << 1;
inline constexpr unsigned fixed_rule = 1 << 2;
inline constexpr unsigned distance_rule = 1 << 3;
inline constexpr unsigned exponential_rule = 1 << 4;
inline constexpr unsigned edge_rule = 1 << 5;
inline constexpr unsigned texels_rule = 1 << 6;
inline constexpr unsigned factor_rule =
    fixed_rule | distance_rule | exponential_rule | edge_rule | texels_rule;
inline constexpr unsigned terrain_factors = 1 << 7;
inline constexpr unsigned error_view = 1 << 8;
inline constexpr unsigned subject = 1 << 9;  // A model in place of the terrain.
inline constexpr unsigned models = 1 << 10;
inline constexpr unsigned water = 1 << 11;
inline constexpr unsigned lake = 1 << 12;
inline constexpr unsigned nothing = 1 << 13;
}  // namespace needs

template <class Owner>
struct SettingRow {
    std::string_view section;
    std::string_view name;
    SettingAccess<Owner> access;
    SettingForm form;
    const char* help;
    PanelRow panel;
    unsigned needs = needs::nothing;
    PanelRow second_panel;
};

template <class Owner>
using SettingTable = std::span<const SettingRow<Owner>>;

/// Null if there is none.
template <class Owner>
const SettingRow<Owner>* find_row(SettingTable<Owner> table, std::string_view name) {
    const auto row = std::ranges::find(table, name, &SettingRow<Owner>::name);
    return row == table.end() ? nullptr : &*row;
}

/// Fails with "NAME cannot be 'TEXT'; give ...".
[[noreturn]] void refuse_setting(std::string_view name, std::string_view text, const SettingForm& form);

/// A program may have set what no flag could. It allocates nothing unless it fails.
template <class Owner>
void check_range(const SettingRow<Owner>& row, const Owner& owner) {
    if (const SettingValue value = row.access.get(owner); !value.empty() && !row.form.accepts(value))
        refuse_setting(row.name, row.form.print(value), row.form);
}

template <class Owner>
void check_ranges(SettingTable<Owner> table, const std::type_identity_t<Owner>& owner) {
    for (const SettingRow<Owner>& row : table) check_range(row, owner);
}

/// The same for fields. The message starts with `prefix`.
void check_ranges(const SettingFields& fields, std::string_view prefix);

/// `drawn` has bits of `needs`.
template <class Owner>
void add_fields(SettingFields& fields, SettingTable<Owner> table, std::type_identity_t<Owner>& owner,
                unsigned drawn = ~0U) {
    for (const SettingRow<Owner>& row : table)
        fields.push_back({row.section,
                          row.name,
                          row.form,
                          row.help,
                          {row.panel, row.second_panel},
                          row.access.is_optional,
                          (row.needs & (drawn | needs::nothing)) != 0,
                          [&owner, get = row.access.get] { return get(owner); },
                          [&owner, set = row.access.set](const SettingValue& value) { set(owner, value); }});
}

/// Fails unless there is a field of that name that takes the text.
void apply_setting(const SettingFields& fields, const Setting& setting);

/// Whether any gives this setting another value than `automatic_text`.
bool gives(std::span<const Setting> settings, std::string_view name);

}  // namespace talus
