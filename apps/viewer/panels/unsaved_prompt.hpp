#pragma once

#include "viewer/panels/save_dialog.hpp"
#include "viewer/window/window.hpp"

namespace talus::viewer {

/// Asks before the window closes, or a file arrives, over anything that is unsaved.
class UnsavedPrompt {
public:
    UnsavedPrompt(Document& document, Window& window, SaveDialog& save_dialog)
        : document_(document), window_(window), save_dialog_(save_dialog) {}

    /// Between frames. A request to close waits for the editor, and for the user's answer.
    bool lets_window_close();
    /// Whether the user chose to quit without saving.
    bool are_changes_discarded() const { return are_changes_discarded_; }

    /// Inside a `Gui` frame.
    void draw();
    /// As its button. It does nothing unless the question is showing.
    void discard();

private:
    /// What would be lost, and by what. Empty if there is nothing to ask now.
    std::string question() const;
    void decide(bool discards);

    Document& document_;
    Window& window_;
    SaveDialog& save_dialog_;
    bool wants_to_close_ = false;
    bool are_changes_discarded_ = false;
};

}  // namespace talus::viewer
