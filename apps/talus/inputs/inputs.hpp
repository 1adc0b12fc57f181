#pragma once

// From flags to the world and the files that a command works with.

#include "inputs/load_log.hpp"
#include "options.hpp"

namespace talus::tool {

struct LoadedWorld : LoadLog {
    World world;
};

/// A `.talus` file, or a URL.
bool is_baked_world(const std::filesystem::path& terrain);
World open_baked_world(const std::filesystem::path& terrain, const WorldSettings& settings);

/// Without the scene's materials.
LoadedWorld load_terrain(const Scene& scene, WorldSettings settings);
/// With them, and with the notes on the flags too.
LoadedWorld load_world(const Options& options);

/// In any case of letters.
bool has_extension(const std::filesystem::path& path, std::string_view extension);

}  // namespace talus::tool
