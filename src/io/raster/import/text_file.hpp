#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/raster/import/source_files.hpp"

namespace talus {

/// A file's bytes, a buffer at a time, also from inside an archive.
class TextFile {
public:
    explicit TextFile(const SourceFile& file);

    /// Valid until the next call. Empty at the end.
    std::string_view read();
    /// Of the byte that follows those which were read.
    std::uint64_t offset_bytes() const { return VSIFTellL(file_.get()); }
    void seek(std::uint64_t offset_bytes);

private:
    std::string name_;
    VsiFile file_;
    std::string buffer_;
};

}  // namespace talus
