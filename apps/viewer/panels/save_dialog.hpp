#pragma once

#include "viewer/document/document.hpp"

namespace talus::viewer {

/// Saves a document. It asks for a name where one is needed, and before anybody's work is replaced.
class SaveDialog {
public:
    explicit SaveDialog(Document& document) : document_(document) {}

    /// Saves without a word if there is nothing to ask, unless `asks_name`.
    void start(SaveSubject subject, bool asks_name);
    void draw();
    bool is_open() const { return state_ != State::closed; }

private:
    enum class State : std::uint8_t { closed, waiting_for_editor, asking };

    void begin();
    void check_name();
    /// Unless the files have changed since the user saw the objection.
    void confirm();

    Document& document_;
    State state_ = State::closed;
    SaveSubject subject_ = SaveSubject::scene;
    bool asks_name_ = false;
    std::string name_;
    SaveFiles files_;  // These two follow from the name.
    std::optional<outputs::Objection> objection_;
};

}  // namespace talus::viewer
