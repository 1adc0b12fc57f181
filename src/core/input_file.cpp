#include "core/input_file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "core/failure.hpp"

namespace talus {

InputFile::InputFile(const std::filesystem::path& path) : name_(path.string()) {
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (!error && !is_regular_file(status)) fail("'{}' is a folder or a device; name a file", name_);
    if (!error) size_bytes_ = std::filesystem::file_size(path, error);
    if (!error) {
        file_ = system_file::open(path, system_file::Mode::read);
        if (!file_) error.assign(errno, std::generic_category());
    }
    // A backslash before a t or an n may have become a control character on the way.
    const bool is_from_windows =
        std::filesystem::path::preferred_separator == '/' &&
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
    // Several threads at once, so that an SSD has its queue filled.
    for (std::size_t done = 0; done < bytes.size();) {
        const std::size_t count = system_file::read_at(*file_, offset_bytes + done, bytes.subspan(done));
        if (count == 0)
            fail("cannot read '{}' at byte {}; check the disk, and that nothing is changing the file", name_,
                 offset_bytes);
        done += count;
    }
}

}  // namespace talus
