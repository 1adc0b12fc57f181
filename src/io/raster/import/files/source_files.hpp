#pragma once

// From the paths that a user gives to files that GDAL can reach, inside archives too.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <cpl_vsi.h>

namespace talus {

struct SourceFile {
    std::string name;  ///< For messages.
    /// Absolute, so that GDAL cannot take a name such as "GTIFF_DIR:1:x" for an instruction.
    std::string gdal_path;
    /// Of the file inside any gzip. The extension has its dot, and is in lower case.
    std::string stem;
    std::string extension;
    bool was_found_in_archive = false;  ///< The user named only the archive.
};

/// A file, a folder that GDAL knows, or the heightmaps in a zip or tar file. `map.zip/inner.tif` names one of
/// those. Keep a `GdalMessages` while calling it.
std::vector<SourceFile> find_source_files(const std::filesystem::path& path, std::vector<std::string>& notes);

struct CloseVsiFile {
    void operator()(VSILFILE* file) const { VSIFCloseL(file); }
};
using VsiFile = std::unique_ptr<VSILFILE, CloseVsiFile>;

bool vsi_file_exists(const std::string& gdal_path);
/// Padded with zeros, if the file is shorter or cannot be read.
std::string vsi_first_bytes(const std::string& gdal_path, std::size_t count);
/// After unpacking; 0 for a file that cannot be read.
std::uint64_t vsi_size_bytes(const std::string& gdal_path);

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

/// Whether this is an interlaced 16-bit PNG, and this GDAL is one that gives their samples with the bytes
/// swapped, as those before 3.10.1 do.
bool gdal_swaps_samples_of(const std::string& gdal_path);

/// The file itself, or the outermost archive that holds it. Empty if there is no such archive.
std::filesystem::path disk_file_of(const std::string& gdal_path);

/// Each once, and with all the files of a folder in its place.
std::vector<std::filesystem::path> disk_files_of(const std::vector<std::string>& gdal_paths);

/// Whether `file` is in the folder of `owner` or below it, once every link is followed. The folder of a file
/// in a zip or tar file ends with the archive.
bool is_in_folder_of(const std::string& owner, const std::string& file);

/// Whether a name alone keeps within the folder of `owner`, wherever either file's own link may lead.
bool is_named_in_folder_of(const std::string& owner, const std::string& file);

}  // namespace talus
