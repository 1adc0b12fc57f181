#pragma once

// From GDAL's paths back to the files on the disk.

#include <filesystem>
#include <string>
#include <vector>

namespace talus {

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
