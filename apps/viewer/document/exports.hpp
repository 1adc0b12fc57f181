#pragma once

// What the viewer hands to the user. Files go to the working folder, and never replace another.

#include <filesystem>
#include <span>
#include <string>

#include "outputs/guard.hpp"
#include "talus/camera_path.hpp"
#include "talus/scene.hpp"

namespace talus::viewer {

/// The first of STEM.EXT, STEM-2.EXT, STEM-3.EXT and so on that is free. `extension` starts with its dot.
std::filesystem::path unused_name(const std::filesystem::path& stem, const std::string& extension);

/// The same for SOURCE-edited in a folder, however often the source has been edited before.
std::filesystem::path unused_edited_name(const std::filesystem::path& folder,
                                         const std::filesystem::path& source, const std::string& extension);

/// Each gives the name that it chose. `plan` has the files that were read.
[[nodiscard]] Result<std::filesystem::path> save_screenshot(const std::filesystem::path& stem,
                                                            const Picture& picture,
                                                            const outputs::Plan& plan);
[[nodiscard]] Result<std::filesystem::path> save_camera_path(const std::filesystem::path& stem,
                                                             std::span<const TimedPose> poses,
                                                             const outputs::Plan& plan);

/// A line for a POSIX shell, in any folder, that draws the scene. `more` are flags that no scene holds.
/// It names the scene's file if there are materials, lights or models, and fails if that cannot be read.
[[nodiscard]] Result<std::string> render_command(Scene scene, const std::filesystem::path& output,
                                                 std::span<const Setting> more = {},
                                                 const std::filesystem::path& scene_file = {},
                                                 const std::optional<Look>& baked_look = {});

}  // namespace talus::viewer
