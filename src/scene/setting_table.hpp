#pragma once

// The one list of a scene's settings. Flags, help, and reading and writing scene files all follow it.

#include "scene/forms.hpp"

namespace talus {

/// The key of `Scene::terrain`. It alone is no flag: a command's INPUT takes its place.
inline constexpr const char* terrain_key = "file";

/// Reads and writes one member of a scene.
struct Field {
    forms::Syntax syntax;
    /// False, with nothing changed, for a text that it does not take.
    std::function<bool(std::string_view)> read;
    std::function<std::string()> text;
};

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

/// Null if there is none.
const TableRow* find_row(const SettingTable& table, std::string_view name);

}  // namespace talus
