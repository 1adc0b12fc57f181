#include "viewer/document/editor.hpp"

#include <utility>

namespace talus::viewer {

LiveWorld Editor::live_world_of(World world) {
    // A stroke of a wide brush is hundreds of dabs, and must fit whole.
    return LiveWorld(std::move(world), {.undo_bytes = std::size_t{512} << 20});
}

void Editor::replace_world(LiveWorld world, bool has_the_history) {
    world_ = std::move(world);
    if (!has_the_history) history_ = {};
}

void Editor::mark_unsaved() {
    history_.is_edited = true;
    history_.steps_since_saving.reset();
}

void Editor::apply(Edit edit) {
    tasks_.push_back({Task::Kind::edit, std::move(edit), stroke_});
}

void Editor::undo() {
    tasks_.push_back({Task::Kind::undo});
}

void Editor::redo() {
    tasks_.push_back({Task::Kind::redo});
}

void Editor::save(Write write) {
    tasks_.push_back({.kind = Task::Kind::save, .write = std::move(write)});
}

std::optional<double> Editor::saved_share() const {
    const double share = saved_share_;
    return share < 0 ? std::nullopt : std::optional(share);
}

Editor::News Editor::poll(std::chrono::milliseconds patience) {
    if (!work_.valid() && !tasks_.empty())
        work_ = std::async(std::launch::async, &Editor::carry_out, this, std::exchange(tasks_, {}), history_);
    if (!work_.valid() || work_.wait_for(patience) != std::future_status::ready) return {};
    const Report report = work_.get();
    history_ = report.history;
    for (const Error& problem : report.problems) notices_.warn(problem);
    return {true, report.saved_file};
}

Editor::Report Editor::carry_out(const std::vector<Task>& tasks, History history) {
    Report report;
    const auto stepped = [&](const Result<Change>& change, int steps) {
        return change.map([&](const Change& /*change*/) {
            if (history.steps_since_saving) *history.steps_since_saving += steps;
        });
    };
    for (const Task& task : tasks) {
        if (task.kind != Task::Kind::edit) history.open_stroke.reset();
        Result<> done;
        switch (task.kind) {
            case Task::Kind::edit:
                done = add_step(task, history);
                break;
            case Task::Kind::undo:
                done = stepped(world_.undo(), -1);
                break;
            case Task::Kind::redo:
                done = stepped(world_.redo(), 1);
                break;
            case Task::Kind::save:
                done = run(task.write).map([&](const FileWatch& file) {
                    history.steps_since_saving = 0;
                    report.saved_file = file;
                });
        }
        if (!done) report.problems.push_back(done.error());
    }
    history.undo_count = world_.undo_count();
    history.redo_count = world_.redo_count();
    report.history = history;
    return report;
}

Result<> Editor::add_step(const Task& task, History& history) {
    return world_.apply(task.edit).map([&](const Change& change) {
        if (!change.region) return;
        history.is_edited = true;
        const bool joins = std::exchange(history.open_stroke, task.stroke) == task.stroke;
        // What was saved is out of reach if it lay among the steps to redo, or the stroke outgrew the
        // history.
        if (history.steps_since_saving < 0 || (joins && world_.undo_count() < 2))
            history.steps_since_saving.reset();
        if (joins) {
            world_.join_last_steps();
        } else if (history.steps_since_saving) {
            ++*history.steps_since_saving;
        }
    });
}

Result<FileWatch> Editor::run(const Write& write) {
    saved_share_ = 0;
    Result<FileWatch> saved = write(world_.now(), [this](const Progress& progress) {
        saved_share_ = progress.share;
        return true;
    });
    saved_share_ = -1;
    return saved;
}

}  // namespace talus::viewer
