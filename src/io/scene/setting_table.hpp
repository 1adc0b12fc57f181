#pragma once

// The one list of a scene's settings. Flags, help, and reading and writing scene files all follow it.

#include "io/scene/field.hpp"

namespace talus {

/// The key of `Scene::terrain`. It alone is no flag: a command's INPUT takes its place.
inline constexpr const char* terrain_key = "file";
inline constexpr const char* terrain_section = "terrain";
inline constexpr const char* camera_section = "camera";

struct TableRow {
    std::string name;
    Field field;
    std::string help;
    bool has_effect = true;  ///< As the scene was when the table was made.
    std::string section;
};

using SettingTable = std::vector<TableRow>;

/// Its fields refer to `scene`, which must outlive it.
SettingTable table_of(Scene& scene);

/// The same rows, all of one section.
SettingTable in_section(const char* section, SettingTable rows);

SettingTable joined(SettingTable table, const SettingTable& more);

/// The factors that terrain and models share. Those of no single rule have an effect if `has_factors`.
SettingTable rule_factor_rows(FactorSettings& factors, Lod lod, bool has_factors);

/// A program may have set what no file could. This reads each value back, and fails if one is refused.
void check_ranges(const SettingTable& rows, const std::string& owner);

/// Null if there is none.
const TableRow* find_row(const SettingTable& table, std::string_view name);

}  // namespace talus
