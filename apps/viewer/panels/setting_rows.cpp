#include "viewer/panels/setting_rows.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace talus::viewer {
namespace {

bool shows_in(const SettingField& field, std::string_view group) {
    return field.has_effect && field.panel[0].group == group;
}

/// Whether a switch fits beside the widget before it.
bool fits_beside(const char* words) {
    const float width = ImGui::CalcTextSize(words).x + 2 * ImGui::GetFrameHeight();
    return ImGui::GetItemRectMax().x + width < ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x;
}

}  // namespace

void SettingRows::hide(std::string_view name) {
    std::erase_if(fields_, [&](const SettingField& field) { return field.name == name; });
}

void SettingRows::hide_choice(std::string_view name, std::string_view choice) {
    hidden_choices_.emplace_back(name, choice);
}

bool SettingRows::has_group(std::string_view group) const {
    return std::ranges::any_of(fields_, [&](const SettingField& field) { return shows_in(field, group); });
}

void SettingRows::finish(std::string_view name, bool is_changed) {
    const SettingField& field = *find_field(fields_, name);
    tooltip(fmt::format("{}.\n{}{}", field.help, is_flag_section(field.section) ? "--" : "", name));
    if (is_changed) changed_ = field.name;
}

/// A range that suits every map would be too coarse for any.
SettingRows::Slider SettingRows::slider_of(const SettingField& field, const PanelRow& row) const {
    Slider slider{{std::isnan(row.low) ? field.form.low : row.low,
                   std::isnan(row.high) ? field.form.high : row.high, row.format,
                   row.scale == PanelRow::Scale::logarithmic}};
    const auto fit = [&](double low, double high) {
        slider.range.low = std::max(low, field.form.low);
        slider.range.high = std::min(high, field.form.high);
    };
    const auto fit_reach = [&](auto FactorReach::* automatic, double low, double high) {
        fit(low, high);
        if (reach_) slider.automatic = *reach_.*automatic;
    };
    const std::string_view name = field.name;
    const double side_m = std::max(map_.shape.extent_m().x, map_.shape.extent_m().y);
    const double margin_m = (map_.max_m - map_.min_m) / 20;
    if (name == "near-distance") fit_reach(&FactorReach::near_m, side_m / 1000, 8 * side_m);
    if (name == "far-distance") fit_reach(&FactorReach::far_m, side_m / 1000, 8 * side_m);
    if (name == "cutoff-distance") fit_reach(&FactorReach::cutoff_m, side_m / 1000, 8 * side_m);
    if (name == "falloff") fit_reach(&FactorReach::falloff_per_m, 0.1 / side_m, 100 / side_m);
    if (name == "patches") fit_reach(&FactorReach::patches_across, 1, max_patches_across);
    if (name == "fog-base") fit(map_.min_m - 100, map_.max_m + 100);
    if (name == "altitude") fit(map_.min_m - margin_m - 1, map_.max_m + margin_m + 1);
    if (name == "water-level") {
        fit(map_.origin_m.y + map_.min_m - margin_m - 10, map_.origin_m.y + map_.max_m + margin_m + 10);
        slider.automatic = map_.origin_m.y;
    }
    if (name.ends_with("-distance") && slider.range.low < 1) slider.range.format = "%.3f m";
    return slider;
}

void SettingRows::choice_row(const SettingField& field) {
    const std::string now = field.text();
    std::vector<std::string> options;
    if (field.is_optional) options.emplace_back(automatic_text);
    for (const std::string_view choice : field.form.choices())
        if (choice == now || std::ranges::count(hidden_choices_, std::pair(field.name, choice)) == 0)
            options.emplace_back(choice);
    auto index = static_cast<int>(std::ranges::find(options, now) - options.begin());
    const bool is_chosen = combo(field.panel[0].label, index, options);
    finish(field.name, is_chosen && field.read(options[index]));
}

void SettingRows::number_row(const SettingField& field) {
    const PanelRow& row = field.panel[0];
    const SettingValue value = field.get();
    const bool is_unset = value.empty() || (row.zero_text != nullptr && value.numbers[0] == 0);
    auto [range, automatic] = slider_of(field, row);
    double number = is_unset ? automatic.value_or(range.high) : value.numbers[0];
    const std::string unset_format = automatic ? fmt::format("auto: {}", range.format)
                                               : std::string(row.zero_text ? row.zero_text : automatic_text);
    if (is_unset) range.format = unset_format.c_str();
    const bool can_be_unset = field.is_optional || row.zero_text != nullptr;
    const bool is_moved = slider(row.label, number, range, can_be_unset);
    finish(field.name, is_moved);
    if (is_moved) field.set({{field.form.is_whole ? std::round(number) : number}, 1});
    if (can_be_unset && unset_button(row.label, !is_unset) &&
        field.read(row.zero_text ? "0" : automatic_text))
        changed_ = field.name;
}

void SettingRows::pair_rows(const SettingField& field) {
    const bool are_limits = field.form.kind == SettingForm::Kind::limits;
    SettingValue value = field.get();
    for (int side = 0; side < 2; ++side) {
        SliderRange range = slider_of(field, field.panel[side]).range;
        // At its slider's outer end a limit is none.
        const double none = side == 0 ? field.form.low : field.form.high;
        const double end = side == 0 ? range.low : range.high;
        const bool is_none = are_limits && value.numbers[side] == none;
        double number = is_none ? end : value.numbers[side];
        if (is_none) range.format = "any";
        const bool is_moved = slider(field.panel[side].label, number, range);
        finish(field.name, is_moved);
        if (!is_moved) continue;
        value.numbers[side] = are_limits && number == end ? none : number;
        if (are_limits && value.numbers[0] > value.numbers[1]) value.numbers[1 - side] = number;
        field.set(value);
    }
}

void SettingRows::draw_group(std::string_view group) {
    bool follows_switch = false;
    for (const SettingField& field : fields_) {
        if (!shows_in(field, group)) continue;
        const SettingForm::Kind kind = field.form.kind;
        const char* words = field.panel[0].label;
        const std::array<double, 4> numbers = field.get().numbers;
        if (kind == SettingForm::Kind::on_off) {
            if (follows_switch && fits_beside(words)) ImGui::SameLine();
            bool is_on = numbers[0] != 0;
            const bool is_clicked = ImGui::Checkbox(words, &is_on);
            finish(field.name, is_clicked && field.read(is_on ? "on" : "off"));
        } else if (kind == SettingForm::Kind::color) {
            glm::dvec3 linear(numbers[0], numbers[1], numbers[2]);
            const bool is_picked = color_row(words, linear, field.form.high);
            finish(field.name, is_picked);
            if (is_picked) field.set({{linear.r, linear.g, linear.b}, 3});
        } else if (!field.form.choices().empty()) {
            choice_row(field);
        } else if (field.form.is_array()) {
            pair_rows(field);
        } else {
            number_row(field);
        }
        follows_switch = kind == SettingForm::Kind::on_off;
    }
}

}  // namespace talus::viewer
