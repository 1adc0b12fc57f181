#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace talus {

inline constexpr std::size_t max_provenance_text_bytes = 1024;

/// What wrote a world's file, so that a command which is run again can tell its own output from other work.
/// Worlds are shipped, so it holds no folder's name.
struct Provenance {
    std::string command;     ///< Such as "bake". Empty if the writer did not say.
    std::string input_name;  ///< The last part of its input's path.
    /// Tells inputs of one name apart. 0 matches none.
    std::uint64_t input_key = 0;

    bool operator==(const Provenance&) const = default;
};

}  // namespace talus
