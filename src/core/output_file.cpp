#include "talus/output_file.hpp"

#include <cerrno>
#include <cstdio>
#include <optional>
#include <random>
#include <system_error>

#include "core/failure.hpp"
#include "core/system_file.hpp"

namespace talus {
namespace fs = std::filesystem;
namespace {

const char* way_out(std::error_code error) {
    if (system_file::is_out_of_space(error)) return "free some space or write somewhere else";
    if (error == std::errc::no_such_file_or_directory) return "make its folder first";
    return "choose another path";
}

fs::path hidden_beside(const fs::path& target, std::size_t number) {
    return target.parent_path() / fmt::format(".talus-{:08x}.partial", static_cast<std::uint32_t>(number));
}

}  // namespace

struct OutputFile::State {
    std::string name;
    fs::path target;
    fs::path temporary;  // Empty when writing directly, and after the rename.
    bool is_unnamed = false;
    bool is_shared_stream = false;
    bool is_finished = false;
    std::optional<fs::perms> older_permissions;
    system_file::Handle file;
    std::uint64_t unsent_bytes = 0;
    std::error_code first_error;  // Kept, so that a file with a failed write can never be committed.

    ~State() {
        if (temporary.empty() || is_unnamed) return;
        // Once it is closed another writer may reclaim its name, but Windows removes only what is closed.
        std::error_code error;
        fs::remove(temporary, error);
        file.reset();
        if (error) fs::remove(temporary, error);
    }

    void create_temporary() {
        file = system_file::create_unnamed(target.parent_path());
        is_unnamed = file != nullptr;
        fs::path path = is_unnamed ? system_file::path_of_unnamed(*file)
                                   : hidden_beside(target, fs::hash_value(target.filename()));
        if (!file) file = system_file::create_reclaiming(path);
        if (!file) {
            path = hidden_beside(target, std::random_device()());
            file = system_file::open(path, system_file::Mode::create);
        }
        check_errno(file != nullptr);
        temporary = std::move(path);  // A copy could fail, and leave the file behind.
    }

    void take_older_permissions(fs::perms added = fs::perms::none) const {
        std::error_code ignored;  // Not every disk has them.
        if (older_permissions) fs::permissions(temporary, *older_permissions | added, ignored);
    }

    /// Closes it, under a name that no other writer reclaims.
    void park() {
        fs::path path = hidden_beside(target, std::random_device()());
        if (is_unnamed) {
            check_errno(system_file::link(*file, path));
        } else {
            check(system_file::rename(std::move(file), temporary, path));
        }
        file.reset();
        is_unnamed = false;
        temporary = std::move(path);
    }

    void check(std::error_code error = {}) {
        if (!first_error) first_error = error;
        if (first_error) fail("cannot write '{}': {}; {}", name, first_error.message(), way_out(first_error));
    }

    void check_errno(bool succeeded) {
        check(succeeded ? std::error_code() : std::error_code(errno, std::generic_category()));
    }

    std::FILE* stream() {
        check(file && !is_finished ? std::error_code()
                                   : std::make_error_code(std::errc::bad_file_descriptor));
        return file.get();
    }
};

OutputFile::OutputFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

Result<OutputFile> OutputFile::create(const fs::path& path) {
    return guarded([&] {
        if (path.empty()) fail("the output's name is empty; give a file name");
        auto state = std::make_unique<State>();
        state->name = path.string();
        std::error_code error;
        const fs::file_status older = fs::status(path, error);
        if (!status_known(older)) state->check(error);  // Such as a loop of links.
        if (exists(older) && !is_regular_file(older)) {
            state->file = system_file::open(path, system_file::Mode::overwrite);
            state->check_errno(state->file != nullptr);
            return OutputFile(std::move(state));
        }
        // The file that a shell has sent a stream to may hold other output, before and after this.
        if (std::optional<system_file::Handle> stream = system_file::open_descriptor(path)) {
            state->file = std::move(*stream);
            state->check_errno(state->file != nullptr);
            state->is_shared_stream = true;
            return OutputFile(std::move(state));
        }
        state->target = value_or_fail(target_of(path));
        state->create_temporary();
        if (exists(older)) state->older_permissions = older.permissions();
        // Until it is finished, a library may have to open it by name.
        state->take_older_permissions(fs::perms::owner_read | fs::perms::owner_write);
        return OutputFile(std::move(state));
    });
}

Result<fs::path> OutputFile::target_of(const fs::path& path) {
    return guarded([&] {
        const auto resolved = [&](const fs::path& name) {
            // Otherwise "absent/../a" would become "a", a file that nobody finds under the name given.
            if (!fs::is_directory(name.parent_path()))
                fail("cannot write '{}': no such folder; {}", path.string(),
                     fs::exists(name.parent_path()) ? "choose another path" : "make its folder first");
            // This fails on a loop of links, and leaves one that leads to no file yet.
            return fs::weakly_canonical(name);
        };
        fs::path target = resolved(fs::absolute(path));
        while (fs::is_symlink(target)) target = resolved(target.parent_path() / fs::read_symlink(target));
        return target;
    });
}

Result<> OutputFile::write(std::span<const std::byte> bytes) {
    return guarded([&] {
        if (bytes.empty()) return;
        state_->check_errno(std::fwrite(bytes.data(), 1, bytes.size(), state_->stream()) == bytes.size());
        // This starts the disk on a large file, which would otherwise wait for `finish` and fill the RAM.
        constexpr std::uint64_t most_unsent_bytes = std::uint64_t{16} << 20;
        state_->unsent_bytes += bytes.size();
        if (state_->unsent_bytes < most_unsent_bytes) return;
        state_->unsent_bytes = 0;
        system_file::start_sync(*state_->stream());
    });
}

Result<> OutputFile::seek(std::uint64_t offset_bytes) {
    return guarded([&] {
        if (state_->is_shared_stream) state_->check(std::make_error_code(std::errc::invalid_seek));
        state_->check_errno(system_file::seek(*state_->stream(), offset_bytes));
    });
}

const fs::path& OutputFile::temporary_path() const {
    return state_->temporary;
}

Result<> OutputFile::finish() {
    return guarded([&] {
        state_->check();
        if (std::exchange(state_->is_finished, true)) return;
        state_->check_errno(std::fflush(state_->file.get()) == 0);
        if (state_->temporary.empty()) {
            state_->check_errno(std::fclose(state_->file.release()) == 0);
            return;
        }
        state_->take_older_permissions();
        // Without this, a power cut could leave the new name on a file whose bytes never arrived.
        state_->check_errno(system_file::sync(*state_->file));
        if (system_file::is_crowded(*state_->file)) state_->park();
    });
}

Result<> OutputFile::commit() {
    return guarded([&] {
        value_or_fail(finish());
        if (state_->temporary.empty()) return;
        // A link cannot replace a file; only a rename can.
        if (state_->is_unnamed && !system_file::link(*state_->file, state_->target)) state_->park();
        if (!state_->is_unnamed)
            state_->check(system_file::rename(std::move(state_->file), state_->temporary, state_->target));
        state_->file.reset();
        state_->temporary.clear();
    });
}

}  // namespace talus
