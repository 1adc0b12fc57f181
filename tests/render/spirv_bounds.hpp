#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace talus::test {

/// Of the report: a storage buffer of words in set 0, which no shader of Talus's names.
inline constexpr std::uint32_t report_binding = 63;

/// Makes a shader compare each index into a buffer or an array with that one's length. A thread that overruns
/// `names[i]` sets word i + 1 of the report as it ends, for the last such access. New names are appended.
///
/// The validation layer's GPU-assisted checks would serve, but Debian 12's make invalid code of some loops.
std::vector<std::uint32_t> with_bounds_checks(std::span<const std::uint32_t> shader,
                                              std::vector<std::string>& names);

}  // namespace talus::test
