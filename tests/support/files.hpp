#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace talus::test {

/// An empty folder that is removed with all it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

    /// Everything directly inside, hidden files too, in order.
    std::vector<std::string> names() const;

private:
    std::filesystem::path path_;
};

/// While it lives, writes beyond this size fail as on a full disk, in this process and those that it starts.
class FileSizeLimit {
public:
    explicit FileSizeLimit(std::uint64_t size_bytes);
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit();

private:
    std::uint64_t older_size_bytes_;
    void (*older_handler_)(int);
};

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, const std::string& bytes);

/// One of other people's files, such as "terrain/hood.tif". They are not part of the repository.
std::filesystem::path real_file(const std::string& name);
std::filesystem::path fixture(const std::string& name);

}  // namespace talus::test

#define TALUS_SKIP_WITHOUT(path) \
    if (!std::filesystem::exists(path)) GTEST_SKIP() << (path) << " is absent; set TALUS_DATA_DIR in CMake"
