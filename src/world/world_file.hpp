#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "world/tile_source.hpp"

namespace talus {

std::unique_ptr<TileSource> open_world_file(std::shared_ptr<const Reader> reader);

void write_world_file(const TileSource& source, const std::filesystem::path& path,
                      const std::function<bool()>& should_stop = {});

}  // namespace talus
