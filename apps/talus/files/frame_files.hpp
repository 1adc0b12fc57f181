#pragma once

// The names of the files that `render` writes.

#include "options.hpp"
#include "outputs/guard.hpp"

namespace talus::tool {

/// Where one frame goes. All but the first may be empty.
struct FrameFiles {
    std::filesystem::path color;
    std::filesystem::path depth;
    std::filesystem::path statistics;
    std::filesystem::path labels;
};

/// Along a camera path, the number takes the place of %d or %04d in a file's name; without one, "a.png"
/// becomes "a_000007.png".
FrameFiles frame_files(const Options& options, std::size_t frame);

/// The files that a longer camera path left, and then those of every frame. Throws if a name cannot be one
/// of a frame's files.
std::vector<outputs::Output> frame_outputs(const Options& options, std::size_t frame_count);

/// Call it once the new frames are safe.
void remove_old_frames(const std::vector<outputs::Output>& outputs);

}  // namespace talus::tool
