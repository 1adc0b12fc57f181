#include "base/input_file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/failure.hpp"

namespace talus {

InputFile::InputFile(const std::filesystem::path& path) : name_(path.string()) {
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (!error && !is_regular_file(status)) fail("'{}' is a folder or a device; name a file", name_);
    if (!error) size_bytes_ = std::filesystem::file_size(path, error);
    if (!error) {
        stream_.open(path, std::ios::binary);
        if (!stream_) error.assign(errno, std::generic_category());
    }
    // A backslash before a t or an n may have become a control character on the way.
    const bool is_from_windows =
        std::ranges::any_of(name_, [](unsigned char c) { return c == '\\' || c < ' '; });
    if (error)
        fail("cannot open '{}': {}; {}", name_, error.message(),
             is_from_windows ? "part its folders with /, not backslashes"
                             : "check the path and its permissions");
    if (size_bytes_ == 0) fail("'{}' is empty; copy or make it again", name_);
}

std::vector<std::byte> InputFile::read(std::uint64_t offset_bytes, std::uint64_t count_bytes) const {
    if (offset_bytes > size_bytes_ || count_bytes > size_bytes_ - offset_bytes)
        fail("'{}' is cut short at {} bytes; copy or make it again", name_, size_bytes_);
    std::vector<std::byte> bytes(count_bytes);
    read(offset_bytes, bytes);
    return bytes;
}

void InputFile::read(std::uint64_t offset_bytes, std::span<std::byte> bytes) const {
    const std::scoped_lock lock(mutex_);
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(offset_bytes));
    stream_.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (!stream_)
        fail("cannot read '{}' at byte {}; check the disk, and that nothing is changing the file", name_,
             offset_bytes);
}

}  // namespace talus
