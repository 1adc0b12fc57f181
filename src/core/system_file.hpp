#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <system_error>

/// What standard C++ cannot do with a file, for POSIX and for Windows. Opening, seeking and syncing leave the
/// cause of a failure in errno.
namespace talus::system_file {

struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using Handle = std::unique_ptr<std::FILE, Close>;

enum class Mode : std::uint8_t {
    read,
    update,  ///< For writing, but nothing is made or cut short.
    overwrite,
    create,  ///< Fails if the name is taken.
};

/// In binary mode, and closed to child processes. Null if it fails.
Handle open(const std::filesystem::path& path, Mode mode);

/// For a path such as /dev/stdout, which names a descriptor of this process: another handle of that stream,
/// to write where it stands, or null if that fails. Nothing for any other path. Its links must not loop.
std::optional<Handle> open_descriptor(const std::filesystem::path& path);

/// A new file in a folder, which has no name there until `link` gives it one, and so vanishes with the
/// process. Null where the system or the disk has no such files.
Handle create_unnamed(const std::filesystem::path& folder);
/// By which this process can open such a file again.
std::filesystem::path path_of_unnamed(std::FILE& file);
/// Fails if the name is taken.
bool link(std::FILE& file, const std::filesystem::path& path);

/// As `Mode::create`, but it first removes a file that was made this way and is no longer open.
Handle create_reclaiming(const std::filesystem::path& path);

/// Closes the file too, at a moment when `create_reclaiming` can do no harm. The handle may be null.
std::error_code rename(Handle file, const std::filesystem::path& from, const std::filesystem::path& to);

/// Whether so few descriptors are left that the file should not stay open for long.
bool is_crowded(std::FILE& file);

enum class Patience : std::uint8_t { none, endless };
enum class Locking : std::uint8_t { held, taken, unsupported };
/// An advisory lock, which lasts until the file is closed.
Locking lock(std::FILE& file, Patience patience);
/// Whether the path leads to this file now.
bool has_name(std::FILE& file, const std::filesystem::path& path);

/// Any number of threads may call it at once. Returns the bytes read, which is 0 at the end or on an error.
std::size_t read_at(std::FILE& file, std::uint64_t offset_bytes, std::span<std::byte> bytes);

bool seek(std::FILE& file, std::uint64_t offset_bytes);

/// Asks the system to start writing to the disk, and does not wait.
void start_sync(std::FILE& file);

/// Waits until all that was flushed is on the disk.
bool sync(std::FILE& file);

bool is_out_of_space(std::error_code error);

}  // namespace talus::system_file
