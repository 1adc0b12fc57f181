#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>

#include "core/system_file.hpp"

namespace talus::system_file {
namespace {

Handle writer_of(int descriptor) {
    if (descriptor < 0) return nullptr;
    Handle file(fdopen(descriptor, "wb"));
    if (!file) close(descriptor);
    return file;
}

}  // namespace

Handle open(const std::filesystem::path& path, Mode mode) {
    if (mode == Mode::read) return Handle(std::fopen(path.c_str(), "rbe"));
    if (mode == Mode::update) return Handle(std::fopen(path.c_str(), "r+be"));
    return Handle(std::fopen(path.c_str(), mode == Mode::create ? "wbxe" : "wbe"));
}

std::optional<Handle> open_descriptor(const std::filesystem::path& path) {
    std::error_code ignored;
    for (auto name = absolute(path); is_symlink(name); name = name.parent_path() / read_symlink(name))
        if (equivalent(name.parent_path(), "/proc/self/fd", ignored))
            return writer_of(fcntl(std::stoi(name.filename()), F_DUPFD_CLOEXEC, 0));
    return std::nullopt;
}

Handle create_unnamed([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
    // Only through /proc can an ordinary user give it a name.
    if (access("/proc/self/fd", X_OK) != 0) return nullptr;
    return writer_of(::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
#else
    return nullptr;
#endif
}

std::filesystem::path path_of_unnamed(std::FILE& file) {
    return "/proc/self/fd/" + std::to_string(fileno(&file));
}

bool link(std::FILE& file, const std::filesystem::path& path) {
    return linkat(AT_FDCWD, path_of_unnamed(file).c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

Handle create_reclaiming(const std::filesystem::path& path) {
    // Only the holder of a file's lock may take its name away.
    const auto holds = [&](const Handle& file) {
        return file && lock(*file, Patience::none) == Locking::held && has_name(*file, path);
    };
    if (const Handle left = open(path, Mode::update); holds(left)) unlink(path.c_str());
    Handle file = open(path, Mode::create);
    const bool is_lost = file && (lock(*file, Patience::none) == Locking::taken || !has_name(*file, path));
    return is_lost ? nullptr : std::move(file);
}

std::error_code rename(Handle file, const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    file.reset();
    return error;
}

bool is_crowded(std::FILE& file) {
    // Descriptors are handed out from the lowest.
    rlimit limit{};
    return getrlimit(RLIMIT_NOFILE, &limit) != 0 || static_cast<rlim_t>(fileno(&file)) > limit.rlim_cur / 2;
}

Locking lock(std::FILE& file, Patience patience) {
    while (flock(fileno(&file), patience == Patience::none ? LOCK_EX | LOCK_NB : LOCK_EX) != 0)
        if (errno != EINTR) return errno == EWOULDBLOCK ? Locking::taken : Locking::unsupported;
    return Locking::held;
}

bool has_name(std::FILE& file, const std::filesystem::path& path) {
    struct stat opened{};
    struct stat named{};
    return fstat(fileno(&file), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

std::size_t read_at(std::FILE& file, std::uint64_t offset_bytes, std::span<std::byte> bytes) {
    while (true) {
        const ssize_t count =
            pread(fileno(&file), bytes.data(), bytes.size(), static_cast<off_t>(offset_bytes));
        if (count >= 0) return count;
        if (errno != EINTR) return 0;
    }
}

bool seek(std::FILE& file, std::uint64_t offset_bytes) {
    return fseeko(&file, static_cast<off_t>(offset_bytes), SEEK_SET) == 0;
}

void start_sync(std::FILE& file) {
    posix_fadvise(fileno(&file), 0, 0, POSIX_FADV_DONTNEED);
}

bool sync(std::FILE& file) {
    return fsync(fileno(&file)) == 0;
}

bool is_out_of_space(std::error_code error) {
    return error == std::errc::no_space_on_device || error == std::errc::file_too_large ||
           error.value() == EDQUOT;
}

}  // namespace talus::system_file
