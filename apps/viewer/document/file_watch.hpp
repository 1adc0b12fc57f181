#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace talus::viewer {

/// Tells one version of a file from another.
struct FileStamp {
    std::uint64_t inode = 0;
    std::int64_t size_bytes = 0;
    std::int64_t changed_ns = 0;

    bool operator==(const FileStamp&) const = default;
};

/// Nothing if there is no such file.
std::optional<FileStamp> stamp_of(const std::filesystem::path& path);

/// Under whatever names. A URL is the same only as itself.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Watches a name, not a file, so it follows an editor that saves by renaming. It polls, which works on
/// network drives too. A URL never changes: its reader reports a replaced file.
class FileWatch {
public:
    using Clock = std::chrono::steady_clock;
    /// A file that is still being written is not reported until it has been left alone for this long.
    static constexpr std::chrono::milliseconds settling_time{150};

    FileWatch() = default;
    explicit FileWatch(const std::filesystem::path& path) : FileWatch(path, stamp_of(path)) {}
    FileWatch(std::filesystem::path path, std::optional<FileStamp> version)
        : path_(std::move(path)), first_(version), reported_(version), seen_(version) {}

    const std::filesystem::path& path() const { return path_; }
    const std::optional<FileStamp>& first_version() const { return first_; }
    /// Whether the name now leads to any other than the first.
    bool has_other_version() const;

    /// True once for each new version.
    bool has_changed(Clock::time_point now);

private:
    std::filesystem::path path_;
    std::optional<FileStamp> first_;
    std::optional<FileStamp> reported_;
    std::optional<FileStamp> seen_;
    Clock::time_point seen_at_;
};

/// Asks every watch, so that pictures that were saved together load once. Empty if none has changed.
std::filesystem::path edited_file(std::vector<FileWatch>& watches, FileWatch::Clock::time_point now);

}  // namespace talus::viewer
