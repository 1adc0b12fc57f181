#pragma once

#include "io/scene/scene_tables.hpp"

namespace talus {

/// In its brackets, which are double for a section that repeats.
std::string heading_of(std::string_view section);

/// What to do about a key that `section` does not have. With no section, the key is taken for a section's
/// name.
std::string advice_on(SettingFields table, std::string key, std::string_view section);

}  // namespace talus
