#pragma once

#include <atomic>
#include <future>

#include "talus/live_world.hpp"
#include "viewer/document/file_watch.hpp"
#include "viewer/notices.hpp"

namespace talus::viewer {

/// Edits and saves a live world, in the order asked and on a thread of its own, since both wait for tiles.
/// What fails gives a notice.
class Editor {
public:
    /// With as long a history as a person needs.
    static LiveWorld live_world_of(World world);

    Editor(LiveWorld world, Notices& notices) : world_(std::move(world)), notices_(notices) {}

    const LiveWorld& world() const { return world_; }
    /// Only while it is idle. `has_the_history` says that `LiveWorld::with` made the new world of this one.
    void replace_world(LiveWorld world, bool has_the_history);
    /// Only while it is idle. For a change to the ground that no undo takes back.
    void mark_unsaved();

    /// The edits from now until the next stroke make one step.
    void begin_stroke() { ++stroke_; }
    void apply(Edit edit);
    void undo();
    void redo();
    /// Runs on the editor's thread, and gives the file that it wrote.
    using Write = std::function<Result<FileWatch>(const World&, const ProgressCallback&)>;
    void save(Write write);

    struct News {
        bool has_any = false;
        std::optional<FileWatch> saved_file;
    };
    /// Starts on what was asked, and waits this long for it.
    News poll(std::chrono::milliseconds patience);

    bool is_busy() const { return work_.valid() || !tasks_.empty(); }
    /// From 0 to 1, while it saves.
    std::optional<double> saved_share() const;

    // These are as of the last `poll`.
    bool is_edited() const { return history_.is_edited; }
    bool has_unsaved_edits() const { return history_.steps_since_saving != 0; }
    int undo_count() const { return history_.undo_count; }
    int redo_count() const { return history_.redo_count; }

private:
    struct History {
        bool is_edited = false;
        /// Below 0 after undoing them. Empty if no undo or redo leads back to what was saved.
        std::optional<int> steps_since_saving = 0;
        std::optional<int> open_stroke;  ///< That which the last step is of, if it may still grow.
        int undo_count = 0;
        int redo_count = 0;
    };

    struct Report {
        History history;
        std::vector<Error> problems;
        std::optional<FileWatch> saved_file;
    };

    // On the other thread.
    using Task = std::function<Result<>(Report&)>;
    Report carry_out(const std::vector<Task>& tasks, const History& history);
    Result<> add_step(const Edit& edit, int stroke, History& history);
    Result<> move_in_history(int steps, History& history);

    LiveWorld world_;
    Notices& notices_;
    History history_;
    int stroke_ = 0;
    std::vector<Task> tasks_;
    std::atomic<double> saved_share_ = -1;
    std::future<Report> work_;  // Last, so that it ends before the rest goes.
};

}  // namespace talus::viewer
