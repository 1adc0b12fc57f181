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

struct Failure : std::runtime_error {
    explicit Failure(const Error& error) : std::runtime_error(error.message), kind(error.kind) {}

    ErrorKind kind;
};

template <class... Arguments>
[[noreturn]] void fail_as(ErrorKind kind, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw Failure({fmt::format(format, std::forward<Arguments>(arguments)...), kind});
}

template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fail_as(ErrorKind::other, format, std::forward<Arguments>(arguments)...);
}

inline Error out_of_memory() noexcept {
    try {
        return {"out of memory; use a smaller map or picture, or free some memory", ErrorKind::out_of_memory};
    } catch (const std::bad_alloc&) {
        return {"out of memory", ErrorKind::out_of_memory};  // Short enough to need none.
    }
}

template <class T>
T value_or_fail(Result<T> result) {
    if (!result) throw Failure(result.error());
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
        return tl::unexpected(out_of_memory());
    } catch (const Failure& failure) {
        return tl::unexpected(Error{failure.what(), failure.kind});
    } catch (const std::exception& failure) {
        return tl::unexpected(Error{failure.what()});
    }
}

}  // namespace talus
