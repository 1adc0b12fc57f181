#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <string>
#include <tuple>
#include <vector>

#include "core/system_file.hpp"

namespace talus::system_file {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

struct CloseNative {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using NativeHandle = std::unique_ptr<void, CloseNative>;

NativeHandle open_native(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD creation) {
    HANDLE handle =
        CreateFileW(path.c_str(), access, sharing, nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle != INVALID_HANDLE_VALUE) return NativeHandle(handle);
    const std::error_condition cause =
        std::system_category().default_error_condition(static_cast<int>(GetLastError()));
    errno = cause.category() == std::generic_category() ? cause.value() : EIO;
    return nullptr;
}

HANDLE native_of(std::FILE& file) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(&file)));
}

/// As POSIX renames: whoever has the older file open, or locked, keeps that. It takes NTFS and Windows 10.
bool replace_open_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    // FileRenameInfoEx and its flags, which headers declare only for some versions of Windows.
    constexpr auto rename_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
    constexpr BOOLEAN replace_if_exists = 1;
    constexpr BOOLEAN posix_semantics = 2;

    const NativeHandle file = open_native(from, DELETE, share_all, OPEN_EXISTING);
    const std::wstring& name = to.native();
    std::vector<std::byte> bytes(sizeof(FILE_RENAME_INFO) + name.size() * sizeof(wchar_t));
    auto* info = reinterpret_cast<FILE_RENAME_INFO*>(bytes.data());
    info->ReplaceIfExists = replace_if_exists | posix_semantics;  // The low byte of the flags.
    info->FileNameLength = static_cast<DWORD>(name.size() * sizeof(wchar_t));
    std::memcpy(bytes.data() + offsetof(FILE_RENAME_INFO, FileName), name.data(), info->FileNameLength);
    return file &&
           SetFileInformationByHandle(file.get(), rename_info_ex, info, static_cast<DWORD>(bytes.size()));
}

}  // namespace

// The C runtime's own functions never let an open file be replaced.
Handle open(const std::filesystem::path& path, Mode mode) {
    const bool reads = mode == Mode::read;
    DWORD creation = OPEN_EXISTING;
    if (mode == Mode::overwrite) creation = CREATE_ALWAYS;
    if (mode == Mode::create) creation = CREATE_NEW;
    NativeHandle native =
        open_native(path, reads ? GENERIC_READ : GENERIC_WRITE,
                    mode == Mode::create ? FILE_SHARE_READ | FILE_SHARE_WRITE : share_all, creation);
    if (!native) return nullptr;
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(native.get()),
                                           _O_NOINHERIT | (reads ? _O_RDONLY : _O_WRONLY));
    if (descriptor < 0) return nullptr;
    std::ignore = native.release();  // The descriptor owns it.
    Handle file(_fdopen(descriptor, reads ? "rb" : "wb"));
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

// While a file is open in `Mode::create`, Windows neither removes nor renames it. The next two rely on that.
Handle create_reclaiming(const std::filesystem::path& path) {
    _wremove(path.c_str());
    return open(path, Mode::create);
}

std::error_code rename(Handle file, const std::filesystem::path& from, const std::filesystem::path& to) {
    file.reset();
    std::error_code error;
    if (!replace_open_file(from, to)) std::filesystem::rename(from, to, error);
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
    if (LockFileEx(native_of(file), flags, 0, 1, 0, &place)) return Locking::held;
    return GetLastError() == ERROR_LOCK_VIOLATION ? Locking::taken : Locking::unsupported;
}

bool has_name(std::FILE& file, const std::filesystem::path& path) {
    const auto identity_of = [](HANDLE handle) {
        BY_HANDLE_FILE_INFORMATION info{};
        GetFileInformationByHandle(handle, &info);
        return std::tuple(info.dwVolumeSerialNumber, info.nFileIndexHigh, info.nFileIndexLow);
    };
    const NativeHandle named = open_native(path, 0, share_all, OPEN_EXISTING);
    return named && identity_of(named.get()) == identity_of(native_of(file));
}

std::size_t read_at(std::FILE& file, std::uint64_t offset_bytes, std::span<std::byte> bytes) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset_bytes);
    place.OffsetHigh = static_cast<DWORD>(offset_bytes >> 32);
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), MAXLONG));
    DWORD count = 0;
    return ReadFile(native_of(file), bytes.data(), wanted, &count, &place) ? count : 0;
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
