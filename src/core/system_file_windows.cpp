#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>

#include "core/system_file.hpp"

namespace talus::system_file {

// Through a descriptor, because the fopen of msvcrt.dll has no "x".
Handle open(const std::filesystem::path& path, Mode mode) {
    int flags = _O_BINARY | _O_NOINHERIT;
    if (mode != Mode::read) flags |= _O_WRONLY;
    if (mode == Mode::overwrite) flags |= _O_CREAT | _O_TRUNC;
    if (mode == Mode::create) flags |= _O_CREAT | _O_EXCL;
    int descriptor = -1;
    if (_wsopen_s(&descriptor, path.c_str(), flags, _SH_DENYNO, _S_IREAD | _S_IWRITE) != 0) return nullptr;
    Handle file(_fdopen(descriptor, mode == Mode::read ? "rb" : "wb"));
    if (!file) _close(descriptor);
    return file;
}

std::optional<Handle> open_descriptor(const std::filesystem::path& /*path*/) {
    return std::nullopt;
}

Handle create_unnamed(const std::filesystem::path& /*folder*/) {
    return nullptr;
}

std::filesystem::path path_of_unnamed(std::FILE& /*file*/) {
    return {};
}

bool link(std::FILE& /*file*/, const std::filesystem::path& /*path*/) {
    return false;
}

// Windows neither removes nor renames a file that is open, which the next two and `has_name` rely on.
Handle create_reclaiming(const std::filesystem::path& path) {
    _wremove(path.c_str());
    return open(path, Mode::create);
}

std::error_code rename(Handle file, const std::filesystem::path& from, const std::filesystem::path& to) {
    file.reset();
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

// The C runtime has 512 streams by default, and a file here is no safer for staying open.
bool is_crowded(std::FILE& /*file*/) {
    return true;
}

Locking lock(std::FILE& file, Patience patience) {
    // A lock here stops reads too, so it lies far beyond the end.
    OVERLAPPED place{};
    place.OffsetHigh = MAXLONG;
    const DWORD flags =
        LOCKFILE_EXCLUSIVE_LOCK | (patience == Patience::none ? LOCKFILE_FAIL_IMMEDIATELY : 0);
    if (LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(&file))), flags, 0, 1, 0, &place))
        return Locking::held;
    return GetLastError() == ERROR_LOCK_VIOLATION ? Locking::taken : Locking::unsupported;
}

bool has_name(std::FILE& /*file*/, const std::filesystem::path& /*path*/) {
    return true;
}

std::size_t read_at(std::FILE& file, std::uint64_t offset_bytes, std::span<std::byte> bytes) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset_bytes);
    place.OffsetHigh = static_cast<DWORD>(offset_bytes >> 32);
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(&file)));
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), MAXLONG));
    DWORD count = 0;
    return ReadFile(handle, bytes.data(), wanted, &count, &place) ? count : 0;
}

bool seek(std::FILE& file, std::uint64_t offset_bytes) {
    return _fseeki64(&file, static_cast<std::int64_t>(offset_bytes), SEEK_SET) == 0;
}

// Windows has no such request: its cache writes behind by itself.
void start_sync(std::FILE& /*file*/) {}

bool sync(std::FILE& file) {
    return _commit(_fileno(&file)) == 0;
}

bool is_out_of_space(std::error_code error) {
    return error == std::errc::no_space_on_device || error == std::errc::file_too_large;
}

}  // namespace talus::system_file
