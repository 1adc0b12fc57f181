#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "talus/result.hpp"

namespace talus {

/// A file that appears whole or not at all. Bytes go to a temporary file beside the target, and `commit`
/// gives it the name. Without `commit` the temporary file is removed, and an older target stays as it was.
/// Where the disk allows, it has no name till then, so that not even a killed process leaves it behind.
/// Elsewhere it is hidden, and the next file for that target takes the place of one that was left.
/// A link is followed. A device or a pipe, which cannot be replaced, is written directly. So is a stream
/// such as /dev/stdout, even if it leads to a file; like a pipe, it cannot seek.
class OutputFile {
public:
    [[nodiscard]] static Result<OutputFile> create(const std::filesystem::path& path);

    /// The absolute path, with no link in it, of the file that writing to `path` would make or replace.
    [[nodiscard]] static Result<std::filesystem::path> target_of(const std::filesystem::path& path);

    OutputFile(OutputFile&& other) noexcept;
    OutputFile& operator=(OutputFile&& other) noexcept;
    ~OutputFile();

    [[nodiscard]] Result<> write(std::span<const std::byte> bytes);

    /// Moves the place of the next write.
    [[nodiscard]] Result<> seek(std::uint64_t offset_bytes);

    /// For a library that writes only by name: the file that `commit` will rename, to fill and close before
    /// `finish`. Empty for a device or a pipe.
    const std::filesystem::path& temporary_path() const;

    /// Flushes to the disk. To replace several files together, finish all before committing any.
    [[nodiscard]] Result<> finish();

    /// Finishes, if that is still to do, and gives the file its name.
    [[nodiscard]] Result<> commit();

private:
    struct State;
    explicit OutputFile(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace talus
