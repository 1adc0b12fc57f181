#pragma once

#include <utility>

#include <fmt/core.h>

#include "talus/result.hpp"

namespace talus::viewer {

/// Converts to any failed `Result`.
template <class... Arguments>
tl::unexpected<Error> refusal(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Arguments>(arguments)...)});
}

}  // namespace talus::viewer
