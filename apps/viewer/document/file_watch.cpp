#include "viewer/document/file_watch.hpp"

#include <sys/stat.h>

#include "talus/url.hpp"

namespace talus::viewer {

std::optional<FileStamp> stamp_of(const std::filesystem::path& path) {
    struct stat status{};
    if (is_url(path) || stat(path.c_str(), &status) != 0) return std::nullopt;
    return FileStamp{status.st_ino, status.st_size,
                     status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code ignored;
    return is_url(a) ? a.native() == b.native() : equivalent(a, b, ignored);
}

bool FileWatch::has_other_version() const {
    const std::optional<FileStamp> stamp = stamp_of(path_);
    return stamp && stamp != first_;
}

bool FileWatch::has_changed(Clock::time_point now) {
    if (path_.empty() || now - seen_at_ < settling_time) return false;
    const std::optional<FileStamp> stamp = stamp_of(path_);
    const bool changed = stamp && stamp == seen_ && stamp != reported_;
    if (changed) reported_ = stamp;
    seen_ = stamp;
    seen_at_ = now;
    return changed;
}

std::filesystem::path edited_file(std::vector<FileWatch>& watches, FileWatch::Clock::time_point now) {
    std::filesystem::path edited;
    for (FileWatch& watch : watches)
        if (watch.has_changed(now)) edited = watch.path();
    return edited;
}

}  // namespace talus::viewer
