#include "support/files.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace talus::test {
namespace {

/// Returns the older limit.
std::uint64_t set_file_size_limit(std::uint64_t size_bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const std::uint64_t older_bytes = std::exchange(limit.rlim_cur, size_bytes);
    setrlimit(RLIMIT_FSIZE, &limit);
    return older_bytes;
}

}  // namespace

ScratchFolder::ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "talus-test-XXXXXX";
    if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::vector<std::string> ScratchFolder::names() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path_))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

FileSizeLimit::FileSizeLimit(std::uint64_t size_bytes)
    : older_size_bytes_(set_file_size_limit(size_bytes)), older_handler_(std::signal(SIGXFSZ, SIG_IGN)) {}

FileSizeLimit::~FileSizeLimit() {
    set_file_size_limit(older_size_bytes_);
    std::signal(SIGXFSZ, older_handler_);
}

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

void write_file(const std::filesystem::path& path, const std::string& bytes) {
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
        throw std::runtime_error("cannot write " + path.string());
}

std::filesystem::path real_file(const std::string& name) {
    return std::filesystem::path(TALUS_DATA_DIR) / name;
}

std::filesystem::path fixture(const std::string& name) {
    return std::filesystem::path(TALUS_FIXTURE_DIR) / name;
}

}  // namespace talus::test
