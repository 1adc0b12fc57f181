#pragma once

#include <string_view>

#include "talus/scene.hpp"
#include "talus/world.hpp"
#include "viewer/panels/widgets.hpp"

namespace talus::viewer {

/// The panel's rows for the settings of one object, as their table describes them. Those that have no effect
/// are left out, and each has its help as a tooltip.
class SettingRows {
public:
    /// `reach` has the values of a terrain's factors that are left empty.
    SettingRows(SettingFields fields, const WorldInfo& map, std::optional<FactorReach> reach = {})
        : fields_(std::move(fields)), map_(map), reach_(reach) {}

    void hide(std::string_view name);
    void hide_choice(std::string_view name, std::string_view choice);

    bool has_group(std::string_view group) const;
    void draw_group(std::string_view group);
    /// For a widget that the caller has just made.
    void finish(std::string_view name, bool is_changed);

    /// The setting that the user has changed, or nothing.
    std::string_view changed() const { return changed_; }

private:
    struct Slider {
        SliderRange range;
        std::optional<double> automatic;  ///< The value that stands in for an empty one.
    };

    Slider slider_of(const SettingField& field, const PanelRow& row) const;
    void choice_row(const SettingField& field);
    void number_row(const SettingField& field);
    void pair_rows(const SettingField& field);

    SettingFields fields_;
    const WorldInfo& map_;
    std::optional<FactorReach> reach_;
    std::vector<std::pair<std::string_view, std::string_view>> hidden_choices_;
    std::string_view changed_;
};

}  // namespace talus::viewer
