#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/system_file.hpp"

namespace talus {

/// A file that any thread can read by byte range. Opening refuses what is missing, empty or no file.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);

    const std::string& name() const { return name_; }
    std::uint64_t size_bytes() const { return size_bytes_; }

    /// Fails, before it allocates, if the file ends within the range.
    std::vector<std::byte> read(std::uint64_t offset_bytes, std::uint64_t count_bytes) const;
    void read(std::uint64_t offset_bytes, std::span<std::byte> bytes) const;

private:
    std::string name_;
    std::uint64_t size_bytes_ = 0;
    system_file::Handle file_;
};

}  // namespace talus
