#pragma once

// Between TOML and the settings' texts. Both functions throw.

#include "scene/setting_table.hpp"

namespace talus {

/// Each is a setting of the table with a text that it takes. Paths are as seen from the working folder.
std::vector<Setting> read_scene_file(const std::filesystem::path& path);

/// The settings named in `from_tier` are written as comments.
void write_scene_file(const std::filesystem::path& path, const SettingTable& table,
                      const std::vector<std::string>& from_tier);

}  // namespace talus
