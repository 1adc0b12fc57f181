#pragma once

#include <string>

#include <tl/expected.hpp>

namespace talus {

struct Error {
    /// One line, fit to show to a user: the cause and, where there is one, the way out.
    std::string message;
};

/// A value, or the reason why there is none. Bad input never makes Talus throw, print or abort.
template <class T = void>
using Result = tl::expected<T, Error>;

}  // namespace talus
