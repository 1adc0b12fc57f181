#pragma once

#include <algorithm>

#include "core/failure.hpp"
#include "core/input_file.hpp"
#include "talus/reader.hpp"

namespace talus {

/// It keeps the file open, so one that is replaced by renaming goes on being read as it was.
class FileReader final : public Reader {
public:
    explicit FileReader(const std::filesystem::path& path) : file_(path) {}

    std::string name() const override { return file_.name(); }
    std::uint64_t size_bytes() const override { return file_.size_bytes(); }

    Result<> read(std::uint64_t offset_bytes, std::span<std::byte> bytes,
                  const std::stop_token& /*stop*/) const override {
        return guarded([&] { file_.read(offset_bytes, bytes); });
    }

private:
    InputFile file_;
};

class MemoryReader final : public Reader {
public:
    MemoryReader(std::string name, std::vector<std::byte> bytes)
        : name_(std::move(name)), bytes_(std::move(bytes)) {}

    std::string name() const override { return name_; }
    std::uint64_t size_bytes() const override { return bytes_.size(); }

    Result<> read(std::uint64_t offset_bytes, std::span<std::byte> bytes,
                  const std::stop_token& /*stop*/) const override {
        std::ranges::copy(std::span(bytes_).subspan(offset_bytes, bytes.size()), bytes.begin());
        return {};
    }

private:
    std::string name_;
    std::vector<std::byte> bytes_;
};

}  // namespace talus
