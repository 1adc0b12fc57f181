#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "talus/edits.hpp"
#include "talus/region.hpp"
#include "talus/world.hpp"

namespace talus {

struct LiveSettings {
    /// The oldest steps are forgotten when the history would take more. A step takes 4 bytes or so for each
    /// sample that it covers. The last is kept whatever it takes, unless this is 0.
    std::size_t undo_bytes = std::size_t{64} << 20;
};

/// What an edit, an undo or a redo did.
struct Change {
    /// Holds every point whose height, layers, scorch or hole changed. Empty if none did.
    std::optional<Region> region;
    std::uint64_t revision = 0;  ///< The world's, afterwards.
};

/// A world that can be edited. A renderer, a `Surface` or a `Navmesh` that is made from it follows its edits.
/// It is a cheap handle: copies share it, and any thread may use it. Edits take turns, and never hold up
/// those who read.
class LiveWorld {
public:
    /// `first` stays as it is, and shares its file and its cache.
    explicit LiveWorld(World first, const LiveSettings& settings = {});

    /// The world as it stands, to read or to save. Later edits do not change it.
    World now() const;
    /// Another live world, with these edits and this history, under `World::with`'s other appearance. It
    /// shares the history's memory. This one and all that follow it stay as they are, and edits of one do not
    /// reach the other.
    [[nodiscard]] Result<LiveWorld> with(const Appearance& appearance,
                                         std::span<const LayerRename> renames = {}) const;
    /// Rises with each change, and is quick enough to ask before every query.
    std::uint64_t revision() const;

    /// It waits for the tiles under it. On failure nothing changes. One that changes nothing makes no step.
    [[nodiscard]] Result<Change> apply(const Edit& edit);

    /// A step is one edit, or with `join_last_steps` several. A new edit forgets the steps that were undone.
    [[nodiscard]] Result<Change> undo();
    [[nodiscard]] Result<Change> redo();
    int undo_count() const;
    int redo_count() const;
    /// Makes one step of the last two, as for the dabs of a stroke. A dab whose `Change` has no region made
    /// none.
    void join_last_steps();

    /// Loads the tiles that edits there would wait for, as far as the cache holds them.
    [[nodiscard]] Result<> preload(const Region& region) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace talus
