#include "talus/live_world.hpp"

#include "terrain/edit/history.hpp"
#include "terrain/edit/sculpting.hpp"

namespace talus {

struct LiveWorld::State {
    State(World first, const LiveSettings& given)
        : settings(given),
          began_edited(first.data().edits().has_edits),
          revision(first.revision()),
          world(std::move(first)) {}

    World now() const {
        const std::scoped_lock lock(world_mutex);
        return world;
    }

    /// Has `work` fill a step, and publishes the world that makes. What it replaced goes on `onto`.
    Change take_step(StepStack& onto, const std::function<void(Step&)>& work, bool leaves_edits = true) {
        const World before = now();
        Draft draft(before.data());
        draft.edits().has_edits = leaves_edits;
        Step step(draft);
        work(step);
        if (draft.changed().is_empty()) return {std::nullopt, before.revision()};

        const Change change{before.data().region_of(draft.changed()), draft.revision()};
        const World after = std::move(draft).finish();
        onto.push(std::move(step).replaced());
        const std::scoped_lock lock(world_mutex);
        world = after;
        revision = change.revision;
        return change;
    }

    Result<Change> take_back(StepStack& from, StepStack& onto, const char* verb) {
        return guarded([&] {
            const std::scoped_lock lock(edit_mutex);
            if (from.count() == 0) fail("there is nothing to {}", verb);
            const bool undoes_all = &from == &done && done.count() == 1 && !done.has_forgotten();
            const Change change =
                take_step(onto, [&](Step& step) { step.take_back(from.top()); }, began_edited || !undoes_all);
            from.pop();
            return change;
        });
    }

    const LiveSettings settings;
    bool began_edited;
    std::atomic<std::uint64_t> revision;
    mutable std::mutex world_mutex;
    World world;
    std::mutex edit_mutex;
    StepStack done;
    StepStack undone;
};

LiveWorld::LiveWorld(World first, const LiveSettings& settings)
    : state_(std::make_shared<State>(std::move(first), settings)) {}

World LiveWorld::now() const {
    return state_->now();
}

Result<LiveWorld> LiveWorld::with(const Appearance& appearance, std::span<const LayerRename> renames) const {
    return guarded([&] {
        const std::scoped_lock lock(state_->edit_mutex);
        const auto [world, moved_to] = now().data().with(
            appearance, renames, state_->done.channels_in_use() | state_->undone.channels_in_use());
        LiveWorld other(World(world), state_->settings);
        other.state_->began_edited = state_->began_edited;
        other.state_->done = state_->done;
        other.state_->undone = state_->undone;
        other.state_->done.move_channels(moved_to);
        other.state_->undone.move_channels(moved_to);
        return other;
    });
}

std::uint64_t LiveWorld::revision() const {
    return state_->revision;
}

Result<Change> LiveWorld::apply(const Edit& edit) {
    return guarded([&] {
        value_or_fail(validate(edit));
        const std::scoped_lock lock(state_->edit_mutex);
        const Change change = state_->take_step(state_->done, [&](Step& step) {
            std::visit([&](const auto& own) { carry_out(own, step); }, edit);
        });
        if (change.region) state_->undone.forget_beyond(0);
        state_->done.forget_beyond(state_->settings.undo_bytes);
        return change;
    });
}

Result<Change> LiveWorld::undo() {
    return state_->take_back(state_->done, state_->undone, "undo");
}

Result<Change> LiveWorld::redo() {
    return state_->take_back(state_->undone, state_->done, "redo");
}

int LiveWorld::undo_count() const {
    const std::scoped_lock lock(state_->edit_mutex);
    return state_->done.count();
}

int LiveWorld::redo_count() const {
    const std::scoped_lock lock(state_->edit_mutex);
    return state_->undone.count();
}

void LiveWorld::join_last_steps() {
    const std::scoped_lock lock(state_->edit_mutex);
    state_->done.join_top_two();
}

Result<> LiveWorld::preload(const Region& region) const {
    return guarded([&] {
        const World world = now();
        const WorldData& data = world.data();
        const auto cell = [&](glm::dvec2 position_m) {
            const std::optional<glm::dvec2> at_m = data.info().on_map(data.info().nearest_on_map(position_m));
            if (!at_m) fail("{},{} is no position; give two numbers", position_m.x, position_m.y);
            return data.cell_at(*at_m, 0);
        };
        const glm::ivec2 from = cell(region.from_m);
        const glm::ivec2 to = cell(region.to_m);
        const GridRect cells{glm::min(from, to), glm::max(from, to) + 1};
        // Errors are measured on whole patches three levels up, which is this many of a level's cells.
        constexpr int margin = 96;
        // From the top, which every edit needs, for as long as they leave half of the cache to others.
        std::size_t room = data.cache_bytes() / sizeof(TileData) / 2;
        for (int level = data.layout().root().level; level >= 0; --level) {
            const GridRect tiles = cells.squares(1 << level)
                                       .grown(margin)
                                       .squares(shader::tile_cells)
                                       .within(data.layout().tiles(level));
            tiles.for_each([&](glm::ivec2 position) {
                if (room < 2) return;
                room -= 2;
                data.stored_tile(data.id_of({level, position}, TileKind::heights));
                if (level > 0) data.stored_tile(data.id_of({level, position}, TileKind::smoothed));
            });
        }
    });
}

}  // namespace talus
