#pragma once

#include "document.hpp"

namespace talus::viewer {

/// Asks for a scene's name the first time, and again before anything is replaced that the viewer did not
/// write.
class SaveDialog {
public:
    /// Saves at once if there is nothing to ask, unless `always_ask`.
    void start(Document& document, bool always_ask);
    void draw(Document& document);

private:
    bool open_ = false;
    std::string name_;
};

}  // namespace talus::viewer
