#pragma once

// Inside the libraries a failure travels as an exception. Every public function turns it into a Result.

#include <exception>
#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <fmt/core.h>

#include "talus/result.hpp"

namespace talus {

template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...));
}

template <class T>
T value_or_fail(Result<T> result) {
    if (!result) fail("{}", result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class Work>
Result<std::invoke_result_t<Work>> guarded(Work&& work) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            std::forward<Work>(work)();
            return {};
        } else {
            return std::forward<Work>(work)();
        }
    } catch (const std::bad_alloc&) {
        return tl::unexpected(Error{"out of memory; use a smaller map or picture, or free some memory"});
    } catch (const std::exception& failure) {
        return tl::unexpected(Error{failure.what()});
    }
}

}  // namespace talus
