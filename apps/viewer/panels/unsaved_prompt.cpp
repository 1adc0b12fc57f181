#include "viewer/panels/unsaved_prompt.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "talus/url.hpp"
#include "viewer/panels/widgets.hpp"

namespace talus::viewer {

bool UnsavedPrompt::lets_window_close() {
    wants_to_close_ = wants_to_close_ || window_.should_close();
    if (!wants_to_close_) return false;
    if (are_changes_discarded_ || (!document_.editor.is_busy() && !document_.has_unsaved_changes()))
        return true;
    window_.stay_open();
    return false;
}

std::string UnsavedPrompt::question() const {
    if (save_dialog_.is_open() || document_.editor.is_busy() || !document_.has_unsaved_changes()) return {};
    if (wants_to_close_)
        return fmt::format("Quitting would lose the unsaved changes to {}.", document_.unsaved_parts());
    const std::optional<HeldFile> held = document_.held_file();
    return held ? fmt::format("Loading {} would lose the unsaved changes to {}.",
                              file_name_of(held->file).string(), held->threatened_parts)
                : std::string();
}

void UnsavedPrompt::decide(bool discards) {
    if (wants_to_close_) {
        wants_to_close_ = are_changes_discarded_ = discards;
    } else {
        document_.decide_on_held_file(discards);
    }
}

void UnsavedPrompt::discard() {
    if (!question().empty()) decide(true);
}

void UnsavedPrompt::draw() {
    const std::string words = question();
    if (words.empty()) return;
    ImGui::SetNextWindowFocus();
    const Pinned window("Unsaved", {0.5f, 0.4f}, em(27));
    wrapped_text(words, problem_color);
    // What was waiting goes ahead once all is saved. If it is not, the question returns.
    if (row_button("Save (Ctrl+S)", 3, true)) save_dialog_.start(SaveSubject::scene, false);
    if (row_button("Discard (Ctrl+D)", 2)) decide(true);
    if (cancel_button()) decide(false);
}

}  // namespace talus::viewer
