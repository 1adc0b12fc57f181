#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "talus/result.hpp"

namespace talus {

/// Makes programs take turns at reading a file and replacing it, so that none undoes another's change. It
/// binds only those that take it, as the tool does for worlds. It ends with the process, however that ends.
/// On Windows, a file that is locked or open can be replaced only on NTFS.
class FileLock {
public:
    /// Holds the file that has this name once its turn comes, or nothing if there is none. If another
    /// holds it, `on_wait` is called first.
    [[nodiscard]] static Result<FileLock> acquire(const std::filesystem::path& path,
                                                  const std::function<void()>& on_wait = {});

    FileLock(FileLock&& other) noexcept;
    FileLock& operator=(FileLock&& other) noexcept;
    ~FileLock();

private:
    struct State;
    explicit FileLock(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace talus
