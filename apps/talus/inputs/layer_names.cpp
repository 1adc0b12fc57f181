#include "inputs/layer_names.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include "errors.hpp"
#include "talus/legend.hpp"

namespace talus::tool {

int layer_named(const World& world, const std::string& name) {
    // The legend knows the built-in materials too. Its labels are "NUMBER: NAME".
    const Legend legend = legend_of(Show::layers, 1, world.appearance_info().layers);
    std::optional<int> numbered;
    std::string list;
    for (int layer = 0; layer < std::ssize(legend.entries); ++layer) {
        const std::string& label = legend.entries[layer].label;
        if (boost::iequals(label, std::to_string(layer) + ": " + name)) return layer;
        if (name == std::to_string(layer)) numbered = layer;
        list += (layer > 0 ? ", " : "") + label;
    }
    if (numbered) return *numbered;
    fail("this world has no layer '{}'; give a name or a number of these: {}", name, list);
}

}  // namespace talus::tool
