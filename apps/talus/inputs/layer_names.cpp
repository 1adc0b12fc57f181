#include "inputs/layer_names.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "talus/legend.hpp"

namespace talus::tool {

int layer_named(const World& world, const std::string& name) {
    // The legend knows the built-in materials too. Its labels are "NUMBER: NAME".
    const Legend legend = legend_of(Show::layers, 1, world.appearance_info().layers);
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    std::optional<int> numbered;
    std::string list;
    for (int layer = 0; layer < std::ssize(legend.entries); ++layer) {
        const std::string& label = legend.entries[layer].label;
        if (std::ranges::equal(label, fmt::format("{}: {}", layer, name), {}, lower, lower)) return layer;
        if (name == std::to_string(layer)) numbered = layer;
        list += (layer > 0 ? ", " : "") + label;
    }
    if (numbered) return *numbered;
    throw std::runtime_error(
        fmt::format("this world has no layer '{}'; give a name or a number of these: {}", name, list));
}

}  // namespace talus::tool
