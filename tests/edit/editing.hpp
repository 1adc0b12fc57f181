#pragma once

#include <cstring>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/random_edits.hpp"
#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/live_world.hpp"
#include "terrain/format/file_format.hpp"

namespace talus::test {

inline World level_world(const GridShape& shape, double height_m = 100) {
    return make_world(shape, [=](int, int) { return height_m; });
}

inline double ground_at(const LiveWorld& live, glm::dvec2 position_m) {
    return live.now().height_at(position_m).value_or(NAN);
}

inline std::string saved_bytes(const World& world) {
    const ScratchFolder folder;
    must(world.save(folder / "world.talus"));
    return read_file(folder / "world.talus");
}

/// The file of an unedited world, as it would be if edits had led to the same ground: only its flag differs.
inline std::string saved_bytes_as_edited(const World& world) {
    std::string bytes = saved_bytes(world);
    file_format::Header header{};
    std::memcpy(&header, bytes.data(), sizeof header);
    header.flags |= file_format::has_edits_flag;
    header.header_checksum = file_format::checksum(header);
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

inline void apply_random_edits(LiveWorld& live, int count, std::uint32_t seed) {
    RandomEdits edits(live.now().info(), seed);
    for (int edit = 0; edit < count; ++edit) must(live.apply(edits.next()));
}

}  // namespace talus::test
