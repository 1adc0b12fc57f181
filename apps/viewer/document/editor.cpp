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
    tasks_.emplace_back([this, edit = std::move(edit), stroke = stroke_](Report& report) {
        return add_step(edit, stroke, report.history);
    });
}

void Editor::undo() {
    tasks_.emplace_back([this](Report& report) { return move_in_history(-1, report.history); });
}

void Editor::redo() {
    tasks_.emplace_back([this](Report& report) { return move_in_history(1, report.history); });
}

void Editor::save(Write write) {
    tasks_.emplace_back([this, write = std::move(write)](Report& report) {
        report.history.open_stroke.reset();
        saved_share_ = 0;
        const Result<FileWatch> saved = write(world_.now(), [this](const Progress& progress) {
            saved_share_ = progress.share;
            return true;
        });
        saved_share_ = -1;
        return saved.map([&](const FileWatch& file) {
            report.history.steps_since_saving = 0;
            report.saved_file = file;
        });
    });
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

Editor::Report Editor::carry_out(const std::vector<Task>& tasks, const History& history) {
    Report report{history};
    for (const Task& task : tasks)
        if (const Result<> done = task(report); !done) report.problems.push_back(done.error());
    report.history.undo_count = world_.undo_count();
    report.history.redo_count = world_.redo_count();
    return report;
}

Result<> Editor::add_step(const Edit& edit, int stroke, History& history) {
    return world_.apply(edit).map([&](const Change& change) {
        if (!change.region) return;
        history.is_edited = true;
        const bool joins = std::exchange(history.open_stroke, stroke) == stroke;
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

Result<> Editor::move_in_history(int steps, History& history) {
    history.open_stroke.reset();
    return (steps < 0 ? world_.undo() : world_.redo()).map([&](const Change& /*change*/) {
        if (history.steps_since_saving) *history.steps_since_saving += steps;
    });
}

}  // namespace talus::viewer
