#include "talus/legend.hpp"

#include <fmt/core.h>

#include "shared/legend.hlsli"

namespace talus {
namespace {

LegendEntry entry(std::string label, glm::vec3 color) {
    return {std::move(label), glm::round(color * 255.0f)};
}

Legend factors_legend() {
    Legend legend{"Factor"};
    for (int power = 0; power <= 8; ++power)
        legend.entries.push_back(entry(fmt::format("{}{}", 1 << power, power == 8 ? " or more" : ""),
                                       shader::factor_color(static_cast<float>(power))));
    return legend;
}

Legend levels_legend() {
    Legend legend{"Level: samples a cell"};
    for (int level = shader::finest_shown_level; level <= shader::coarsest_shown_level; ++level) {
        std::string label = fmt::format("{}: {}{}", level, level < 0 ? "1/" : "", 1 << std::abs(level));
        if (level == shader::finest_shown_level) label += " or less";
        if (level == shader::coarsest_shown_level) label += " or more";
        legend.entries.push_back(entry(label, shader::level_color(level)));
    }
    return legend;
}

Legend error_legend(double pixel_error) {
    Legend legend{"Error in pixels"};
    for (const float fraction : {0.0f, 0.25f, 0.5f, 0.75f, 1.0f})
        legend.entries.push_back(
            entry(fmt::format("{:.3g}", fraction * pixel_error), shader::error_color(fraction)));
    legend.entries.push_back(entry(fmt::format("over {:.4g}", pixel_error), shader::error_color(1.001f)));
    legend.entries.push_back(entry(fmt::format("{:.4g}", 4 * pixel_error), shader::error_color(4)));
    legend.entries.push_back(entry(fmt::format("{:.4g} or more", 8 * pixel_error), shader::error_color(8)));
    return legend;
}

Legend layers_legend(std::span<const LayerInfo> layers) {
    const std::array<LayerInfo, 3> built_in{
        {{built_in_layer_names[0]}, {built_in_layer_names[1]}, {built_in_layer_names[2]}}};
    Legend legend{"Strongest layer"};
    for (const LayerInfo& layer : layers.empty() ? built_in : layers) {
        const int index = static_cast<int>(legend.entries.size());
        legend.entries.push_back(entry(fmt::format("{}: {}", index, layer.name), shader::layer_color(index)));
    }
    return legend;
}

}  // namespace

Legend legend_of(Show show, double pixel_error, std::span<const LayerInfo> layers) {
    switch (show) {
        case Show::normals:
            return {"Ground that faces",
                    {entry("up", {0.5, 1, 0.5}), entry("east", {1, 0.5, 0.5}), entry("west", {0, 0.5, 0.5}),
                     entry("south", {0.5, 0.5, 1}), entry("north", {0.5, 0.5, 0})}};
        case Show::wireframe:
            return {"Wireframe", {entry("triangle edges; the smallest are fainter", shader::wire_color())}};
        case Show::factors:
            return factors_legend();
        case Show::levels:
            return levels_legend();
        case Show::error:
            return error_legend(pixel_error);
        case Show::shadow:
            return {"Sun", {entry("in sight", {1, 1, 1}), entry("hidden", {0, 0, 0})}};
        case Show::ao:
            return {"Light of the sky", {entry("all", {1, 1, 1}), entry("half", {0.5, 0.5, 0.5})}};
        case Show::layers:
            return layers_legend(layers);
        default:
            return {};
    }
}

}  // namespace talus
