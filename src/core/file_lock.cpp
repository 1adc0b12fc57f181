#include "talus/file_lock.hpp"

#include "core/failure.hpp"
#include "core/system_file.hpp"

namespace talus {

struct FileLock::State {
    system_file::Handle file;
};

FileLock::FileLock(std::unique_ptr<State> state) : state_(std::move(state)) {}
FileLock::FileLock(FileLock&&) noexcept = default;
FileLock& FileLock::operator=(FileLock&&) noexcept = default;
FileLock::~FileLock() = default;

Result<FileLock> FileLock::acquire(const std::filesystem::path& path, const std::function<void()>& on_wait) {
    return guarded([&] {
        using namespace system_file;
        auto state = std::make_unique<State>();
        bool has_waited = false;
        // Whoever had the turn before may have put another file under the name.
        for (std::error_code ignored; is_regular_file(path, ignored); state->file.reset()) {
            // NFS locks only what is open for writing.
            state->file = open(path, Mode::update);
            if (!state->file) state->file = open(path, Mode::read);
            if (!state->file) break;
            if (lock(*state->file, Patience::none) == Locking::taken) {
                if (on_wait && !std::exchange(has_waited, true)) on_wait();
                lock(*state->file, Patience::endless);
            }
            if (has_name(*state->file, path)) break;
        }
        return FileLock(std::move(state));
    });
}

}  // namespace talus
