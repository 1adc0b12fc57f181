#pragma once

// The one place that decides what the tool and the viewer may write over.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "talus/provenance.hpp"
#include "talus/scene.hpp"

namespace talus::outputs {

enum class Kind : std::uint8_t { other, world, scene, depth, statistics };

enum class Role : std::uint8_t {
    named,      ///< The user gave this very name.
    side_file,  ///< Its name follows from one that the user gave.
    old_frame,  ///< It is left from a longer camera path, and would be removed.
};

struct Output {
    std::filesystem::path path;  ///< If empty, there is none.
    Kind kind = Kind::other;
    Role role = Role::named;
};

/// All that one command, or one save in the viewer, reads and writes.
struct Plan {
    std::string command;  ///< As a world records it.
    /// The file or URL that the heights come from. If it is a world, a new world keeps its edits, and so may
    /// replace it.
    std::filesystem::path terrain;
    std::filesystem::path scene;              ///< The file of the scene in use, which a scene may replace.
    std::vector<std::filesystem::path> read;  ///< Every other file. It may hold those two as well.
    std::vector<Output> outputs;
    /// Whether its edits can be made again, as those of a command line can and sculpting cannot. Only then
    /// may it replace the edited world that it wrote before.
    bool is_repeatable = false;
};

/// One that reads the scene's file, its terrain and all else that it names.
Plan plan_reading(const Scene& scene, const std::filesystem::path& scene_file, std::vector<Output> outputs);

struct Objection {
    std::string cause;  ///< Without the way out, which is a flag in the tool and a button in the viewer.
    bool can_be_overruled = true;
};

/// Nothing if the plan loses nobody's work. One that cannot be overruled goes before any other.
std::optional<Objection> objection_to(const Plan& plan);

/// Only the objection that cannot be overruled: an output is a file that is read, or another output.
std::optional<Objection> conflict_in(const Plan& plan);

/// Of the file that the output would replace, if that is no world.
bool was_written_by_talus(const Output& output);

/// What the plan's world at this path must record, so that the same plan may replace it.
Provenance provenance_for(const Plan& plan, const std::filesystem::path& world);

}  // namespace talus::outputs
