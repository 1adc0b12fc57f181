#pragma once

#include <filesystem>
#include <string>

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

private:
    std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, const std::string& bytes);

/// One of other people's files, such as "terrain/hood.tif". They are not part of the repository.
std::filesystem::path real_file(const std::string& name);
std::filesystem::path fixture(const std::string& name);

}  // namespace talus::test

#define TALUS_SKIP_WITHOUT(path) \
    if (!std::filesystem::exists(path)) GTEST_SKIP() << (path) << " is absent; set TALUS_DATA_DIR in CMake"
