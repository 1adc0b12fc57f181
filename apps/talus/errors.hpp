#pragma once

#include <stdexcept>
#include <type_traits>

#include <fmt/core.h>

#include "talus/result.hpp"

namespace talus::tool {

/// Ends the tool with status 2. Any other exception ends it with 1.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class Exception = std::runtime_error, class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw Exception(fmt::format(format, std::forward<Arguments>(arguments)...));
}

template <class Exception = std::runtime_error, class T>
T take(Result<T> result) {
    if (!result) throw Exception(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace talus::tool
