#include "viewer/document/world_saving.hpp"

#include <fmt/core.h>

#include "talus/file_lock.hpp"
#include "viewer/refusal.hpp"

namespace talus::viewer {

std::string changed_elsewhere(const std::filesystem::path& file) {
    return fmt::format("Another program has changed '{}' since it was read", file.string());
}

Result<FileWatch> write_world(const World& world, const WorldSave& save, const ProgressCallback& progress) {
    const Result<FileLock> lock = FileLock::acquire(save.file);
    if (!lock) return tl::unexpected(lock.error());
    // Not every program takes the lock, and a file that does not exist yet has none.
    const auto is_as_agreed = [&] { return stamp_of(save.file) == save.replaced; };
    const auto write = [&](const World& stored) {
        return stored.save(
            save.file, [&](const Progress& now) { return is_as_agreed() && progress(now); }, save.provenance);
    };
    if (is_as_agreed()) {
        const Result<> saved = save.appearance
                                   ? save.appearance()
                                         .and_then([&](const Appearance& own) { return world.with(own); })
                                         .and_then(write)
                                   : write(world);
        if (saved || is_as_agreed()) return saved.map([&] { return FileWatch(save.file); });
    }
    return refusal("another program has just written '{}'; save again, to replace it or to give another name",
                   save.file.string());
}

std::optional<std::string> loss_in_place(const World& world, const FileWatch& source) {
    if (source.has_other_version()) return changed_elsewhere(source.path());
    const Result<World> stored = World::open(source.path());
    if (!stored || (stored->info().origin_m == world.info().origin_m &&
                    stored->info().shape.spacing_m == world.info().shape.spacing_m))
        return std::nullopt;
    return fmt::format("'{}' would take the origin and the spacing that are in view, in place of its own",
                       source.path().string());
}

}  // namespace talus::viewer
