#pragma once

// From flags to the world and the files that a command works with.

#include <vector>

#include "options.hpp"

namespace talus::tool {

struct LoadedWorld {
    World world;
    std::vector<std::string> notes;

    /// Call it last, so that a command that fails says only why.
    void print_notes() const;
};

/// A `.talus` file, or a URL.
bool is_baked_world(const std::filesystem::path& terrain);
World open_baked_world(const std::filesystem::path& terrain, const WorldSettings& settings);

/// Without the scene's materials.
LoadedWorld load_terrain(const Scene& scene, WorldSettings settings);
/// With them, and with the notes on the flags too.
LoadedWorld load_world(const Options& options);

/// Every file that a command reads, which no output may replace.
std::vector<std::filesystem::path> input_files(const Options& options);

/// Refuses, before any work is done, outputs that have no folder or would replace the input or each other.
void check_outputs(const std::vector<std::filesystem::path>& inputs,
                   const std::vector<std::filesystem::path>& outputs);

/// Commands know a world by its extension. This also keeps one from replacing its own heightmap.
void check_world_output(const std::filesystem::path& output);

/// In any case of letters.
bool has_extension(const std::filesystem::path& path, std::string_view extension);

}  // namespace talus::tool
