#pragma once

// Writing the edited ground, and what stands against it.

#include "outputs/guard.hpp"
#include "viewer/document/loading.hpp"

namespace talus::viewer {

/// What a world that the viewer saved records as its command.
inline constexpr const char* command_name = "view";

struct WorldSave {
    std::filesystem::path file;
    std::optional<FileStamp> replaced;  ///< The version that may be replaced; nothing if there is none.
    Provenance provenance;
    /// Gives the materials to store, if they are not those in view.
    std::function<Result<Appearance>()> appearance;
};

/// On any thread. It waits its turn at the file, and fails if that is then another version.
/// The watch starts from the version that it wrote.
[[nodiscard]] Result<FileWatch> write_world(const World& world, const WorldSave& save,
                                            const ProgressCallback& progress);

/// What saving a world over the file that it was read from would replace, besides the ground that was edited.
std::optional<std::string> loss_in_place(const World& world, const FileWatch& source);

std::string changed_elsewhere(const std::filesystem::path& file);

}  // namespace talus::viewer
