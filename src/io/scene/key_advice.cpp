#include "io/scene/key_advice.hpp"

#include <algorithm>
#include <locale>
#include <numeric>

#include <fmt/format.h>

namespace talus {
namespace {

/// The fewest letters to add, drop or change.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t i = 1; i < costs.size(); ++i) {
            const std::size_t changed = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(costs[i], std::min({changed, costs[i] + 1, costs[i - 1] + 1}));
        }
    }
    return costs.back();
}

/// The row whose key, or section, is spelt most like `typed`; null if none is close. Of two that are equally
/// near, one in `section` wins.
const SettingField* nearest_row(const SettingFields& table, std::string_view SettingField::* word,
                                std::string_view typed, std::string_view section) {
    const auto nearest = std::ranges::min_element(table, {}, [&](const SettingField& row) {
        return std::pair(edit_distance(typed, row.*word), row.section != section);
    });
    const std::string_view found = (*nearest).*word;
    const bool is_close = edit_distance(typed, found) <= std::max(typed.size(), found.size()) / 2 ||
                          std::ranges::is_permutation(typed, found);
    return is_close ? &*nearest : nullptr;
}

}  // namespace

std::string heading_of(std::string_view section) {
    return section == layers_key || section == lights_key || section == models_key
               ? fmt::format("[[{}]]", section)
               : fmt::format("[{}]", section);
}

std::string advice_on(SettingFields table, std::string key, std::string_view section) {
    // Few scenes have a subject, so another section with the same key was more likely meant.
    SettingFields of_subject = table;
    std::erase_if(of_subject, [](const SettingField& row) { return row.section != subject_key; });
    std::erase_if(table, [](const SettingField& row) { return row.section == subject_key; });
    table = joined(std::move(table), of_subject);
    for (char& letter : key) letter = letter == '_' ? '-' : std::tolower(letter, std::locale::classic());
    if (const SettingField* row = find_field(table, key))
        return fmt::format("write {} = ... under {}", key, heading_of(row->section));

    std::vector<std::string> choices;
    for (const SettingField& row : table) {
        const std::string choice = section.empty() ? heading_of(row.section) : std::string(row.name);
        if ((section.empty() || row.section == section) && (choices.empty() || choices.back() != choice))
            choices.push_back(choice);
    }
    const SettingField* near =
        nearest_row(table, section.empty() ? &SettingField::section : &SettingField::name, key, section);
    if (!near) return fmt::format("use {}", fmt::join(choices, ", "));
    std::string guess = section.empty() ? heading_of(near->section) : std::string(near->name);
    if (!section.empty() && near->section != section) guess += ", under " + heading_of(near->section);
    return fmt::format("did you mean {}? If not, use {}", guess, fmt::join(choices, ", "));
}

}  // namespace talus
