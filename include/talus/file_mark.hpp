#pragma once

// A mark at the end of a file tells that Talus wrote it and that nothing has changed it since: it holds a
// checksum of the bytes before it. A PNG carries it as a text chunk. Any other file ends with it as a line
// that starts with '#', which is a comment in text, and which no offset in a TIFF or an EXR leads to. A RAW
// file has no room for it, so that line is a hidden file of its own beside it: ".NAME.talus-mark".

#include "talus/output_file.hpp"

namespace talus {

/// Call it after the last write, and before `finish`. A device or a pipe gets none.
[[nodiscard]] Result<> append_mark(OutputFile& file);

/// For a regular file that has been committed.
[[nodiscard]] Result<> write_mark_beside(const std::filesystem::path& path);

/// False too if it cannot be read. Only a file that seems to have a mark is read whole.
bool has_mark(const std::filesystem::path& path);

}  // namespace talus
