#pragma once

// What every function of the C API does at its border: statuses for exceptions, and checks of pointers, enums
// and structs' sizes.

#include <cstddef>
#include <memory>
#include <span>

#include "core/failure.hpp"
#include "talus/talus.h"

namespace talus::c {

/// A failure that only the C API can have.
struct Refusal : std::runtime_error {
    Refusal(talus_status given, const std::string& message) : std::runtime_error(message), status(given) {}

    talus_status status;
};

/// Keeps the message for this thread, without allocating.
talus_status report(talus_status status, const char* message) noexcept;
/// Inside a catch block.
talus_status report_exception() noexcept;

template <class Work>
talus_status with_status(const Work& work) noexcept {
    try {
        work();
        return TALUS_OK;
    } catch (...) {
        return report_exception();
    }
}

[[noreturn]] void refuse_null(const char* name);
[[noreturn]] void refuse_enum(const char* name, std::int32_t value);

template <class T>
T* not_null(T* pointer, const char* name) {
    if (!pointer) refuse_null(name);
    return pointer;
}

/// For a C constant with the value of its C++ twin.
template <class Enum>
Enum enum_up_to(Enum last, std::int32_t value, const char* name) {
    if (value < 0 || value > static_cast<std::int32_t>(last)) refuse_enum(name, value);
    return static_cast<Enum>(value);
}

/// `make` returns a unique_ptr.
template <class Handle, class Make>
talus_status create_handle(Handle** handle, const Make& make) noexcept {
    return with_status([&] {
        *not_null(handle, "the place for the new handle") = nullptr;
        *handle = make().release();
    });
}

/// Refuses a count that no array can have, such as a negative number that was cast.
void check_count(std::size_t count, std::size_t element_bytes, const char* name);

/// The least `struct_size` that any release has had. When a struct first grows, specialise it with the old
/// size.
template <class Struct>
constexpr std::size_t first_release_bytes = sizeof(Struct);
template <>
inline constexpr std::size_t first_release_bytes<talus_heightmap> = offsetof(talus_heightmap, voids);
template <>
inline constexpr std::size_t first_release_bytes<talus_statistics> =
    offsetof(talus_statistics, is_eye_underground);
template <>
inline constexpr std::size_t first_release_bytes<talus_world_info> = offsetof(talus_world_info, hole_count);
template <>
inline constexpr std::size_t first_release_bytes<talus_brush> = offsetof(talus_brush, layer_name);
template <>
inline constexpr std::size_t first_release_bytes<talus_road> = offsetof(talus_road, layer_name);
template <>
inline constexpr std::size_t first_release_bytes<talus_offscreen_settings> =
    offsetof(talus_offscreen_settings, api);
template <>
inline constexpr std::size_t first_release_bytes<talus_vulkan_device> =
    offsetof(talus_vulkan_device, pipeline_cache);
template <>
inline constexpr std::size_t first_release_bytes<talus_vulkan_pass> =
    offsetof(talus_vulkan_pass, target_format);

/// The `struct_size` at the start of a host's struct, if it can be one.
std::size_t checked_size(const void* hosts, std::size_t least_bytes, const char* name);
void read_struct(const void* hosts, std::size_t hosts_size, std::span<std::byte> own, const char* name);
void write_struct(std::span<const std::byte> own, void* hosts, std::size_t hosts_size) noexcept;

/// A host's struct of any version, laid over the defaults.
template <class Struct>
Struct input(const Struct* hosts, const char* name, Struct defaults = {}) {
    read_struct(hosts, checked_size(hosts, first_release_bytes<Struct>, name),
                std::as_writable_bytes(std::span(&defaults, 1)), name);
    return defaults;
}

template <class Struct>
Struct optional_input(const Struct* hosts, const char* name, const Struct& defaults = {}) {
    return hosts ? input(hosts, name, defaults) : defaults;
}

/// A host's struct to fill. It is checked first, so that a call cannot fail after it has done its work.
template <class Struct>
class Output {
public:
    Output(Struct* hosts, const char* name)
        : hosts_(hosts), size_bytes_(checked_size(hosts, first_release_bytes<Struct>, name)) {}
    static Output optional(Struct* hosts, const char* name) { return hosts ? Output(hosts, name) : Output(); }

    void fill(const Struct& own) const {
        if (hosts_) write_struct(std::as_bytes(std::span(&own, 1)), hosts_, size_bytes_);
    }

private:
    Output() = default;

    Struct* hosts_ = nullptr;
    std::size_t size_bytes_ = 0;
};

}  // namespace talus::c
