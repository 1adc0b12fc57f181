#pragma once

// From a scene to the appearance that a world is shown or baked with.

#include "inputs/load_log.hpp"
#include "options.hpp"
#include "talus/load_materials.hpp"

namespace talus::tool {

/// The scene's materials, or else those that were baked, or none; with `look`.
Appearance appearance_of(const Scene& scene, const MapFrame& map, const std::optional<World>& baked,
                         const std::optional<Look>& look, LoadLog& log);

/// The world under the scene's materials, if it has any. It keeps its own look.
World with_materials(const World& world, const Scene& scene, LoadLog& log);

/// Adds a note for each name whose paint does not show.
World noting_hidden_paint(World world, LoadLog& log);

/// A scene file or a flag for the look asks for one to be stored.
bool gives_look(const Options& options);
/// The world with the materials and the look that the options ask to store, if they do.
World with_given_look(const World& world, const Options& options, LoadLog& log);

/// The options' scene, with the world's own look under its file and the flags.
Scene scene_on(const World& world, const Options& options);

}  // namespace talus::tool
