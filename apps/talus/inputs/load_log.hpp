#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "terminal/console.hpp"

namespace talus::tool {

/// What reading a command's inputs gave, besides their contents.
struct LoadLog {
    std::vector<std::string> notes;
    std::vector<std::filesystem::path> files;  ///< Those that were read, which no output may replace.

    /// Takes any result that has those two members.
    template <class Read>
    void add(const Read& read) {
        add_notes(read.notes);
        files.insert(files.end(), read.files.begin(), read.files.end());
    }

    void add_notes(const std::vector<std::string>& more) {
        notes.insert(notes.end(), more.begin(), more.end());
    }

    /// Call it last, so that a command that fails says only why.
    void print_notes() const {
        for (const std::string& note : notes) print_message("note", note);
    }
};

}  // namespace talus::tool
