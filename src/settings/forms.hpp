#pragma once

// The forms that the tables' rows choose from.

#include <algorithm>
#include <bit>
#include <limits>

#include "talus/camera.hpp"
#include "talus/setting_field.hpp"

namespace talus::forms {

using Kind = SettingForm::Kind;
using Names = decltype(SettingForm::names);

constexpr SettingForm number(const char* placeholder, double low, double high) {
    return {Kind::number, placeholder, "a number from {low:g} to {high:g}", low, high};
}

constexpr SettingForm whole_number(double low, double high) {
    return {Kind::number, "N", "a whole number from {low} to {high}", low, high, 1, 1, true};
}

constexpr SettingForm numbers(std::size_t count, const char* placeholder, const char* description,
                              bool (*condition)(const SettingValue&) = nullptr) {
    return {Kind::list, placeholder, description, -max_coordinate_m, max_coordinate_m,
            count,      count,       false,       condition};
}

constexpr SettingForm choice(const Names& names, const char* description = "one of {choices}") {
    const auto last = static_cast<double>(std::ranges::find(names, nullptr) - names.begin() - 1);
    return {Kind::choice, "", description, 0, last, 1, 1, true, nullptr, names};
}

/// The names are those of all its values, from 1.
constexpr SettingForm power_of_two(const Names& names) {
    SettingForm form = choice(names);
    form.kind = Kind::number;
    form.high = 1 << static_cast<int>(form.high);
    form.condition = [](const SettingValue& value) {
        return std::has_single_bit(static_cast<unsigned>(value.numbers[0]));
    };
    return form;
}

constexpr SettingForm limits(const char* description, double low, double high) {
    const auto rises = [](const SettingValue& value) { return value.numbers[0] <= value.numbers[1]; };
    return {Kind::limits, "MIN,MAX", description, low, high, 2, 2, false, rises};
}

constexpr SettingForm linear_color(double most) {
    constexpr const char* description = "linear red, green and blue from 0 to {high:g}, where 1 is white";
    return {Kind::color, "R,G,B", description, 0, most, 3, 3};
}

constexpr SettingForm point_within(double most) {
    return {Kind::list, "X,Y,Z", "three numbers within {high:g} of zero", -most, most, 3, 3};
}

constexpr SettingForm direction(const char* description) {
    return numbers(3, "X,Y,Z", description, [](const SettingValue& value) {
        return value.numbers[0] != 0 || value.numbers[1] != 0 || value.numbers[2] != 0;
    });
}

constexpr SettingForm size(const char* description, double low, double high) {
    return {Kind::size, "WxH", description, low, high, 2, 2, true};
}

constexpr SettingForm words(double most_bytes) {
    return {Kind::text, "TEXT", "a text of 1 to {high} bytes", 1, most_bytes};
}

inline constexpr SettingForm on_off{Kind::on_off, "on|off", "on or off",  0, 1, 1, 1,
                                    true,         nullptr,  {"off", "on"}};
inline constexpr SettingForm file_name{Kind::file, "FILE", "a file's name", 0, INFINITY};
inline constexpr SettingForm any_seed = whole_number(0, std::numeric_limits<std::uint32_t>::max());

inline constexpr PanelRow::Scale linear = PanelRow::Scale::linear;
inline constexpr PanelRow::Scale logarithmic = PanelRow::Scale::logarithmic;

/// "unknown" for a value that is none of the choices.
template <class Enum>
const char* name_in(const SettingForm& form, Enum value) {
    const auto index = static_cast<std::size_t>(value);
    return index < form.choices().size() ? form.choices()[index] : "unknown";
}

}  // namespace talus::forms
