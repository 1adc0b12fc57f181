// From GDAL's paths back to the files on the disk.

#include <algorithm>
#include <set>
#include <utility>

#include "io/raster/import/files/source_files.hpp"

namespace talus {
namespace {

bool is_in_archive(const std::string& gdal_path) {
    return gdal_path.find("/vsizip/") != std::string::npos || gdal_path.find("/vsitar/") != std::string::npos;
}

/// Empty if there is no such file.
std::filesystem::path without_links(const std::filesystem::path& path) {
    std::error_code ignored;
    return canonical(path, ignored);
}

bool folder_holds(const std::filesystem::path& folder, const std::filesystem::path& path) {
    return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

std::filesystem::path disk_file_of(const std::string& gdal_path) {
    std::string_view path = gdal_path;
    for (std::size_t before = 0; std::exchange(before, path.size()) != path.size();) {
        if (path.starts_with("/vsisubfile/")) path.remove_prefix(path.find(',') + 1);
        for (const std::string_view prefix : {"/vsizip/{", "/vsitar/{", "/vsizip/", "/vsitar/", "/vsigzip/"})
            if (path.starts_with(prefix)) path.remove_prefix(prefix.size());
    }
    if (path.size() == gdal_path.size()) return path;
    std::error_code ignored;
    for (std::size_t end = 0; end != std::string_view::npos;) {
        end = path.find_first_of("/\\}", end + 1);
        if (std::filesystem::is_regular_file(path.substr(0, end), ignored)) return path.substr(0, end);
    }
    return {};
}

std::vector<std::filesystem::path> disk_files_of(const std::vector<std::string>& gdal_paths) {
    namespace fs = std::filesystem;
    std::set<fs::path> files;
    for (const std::string& gdal_path : gdal_paths) {
        std::error_code error;
        const fs::path path = fs::absolute(disk_file_of(gdal_path), error);
        if (is_directory(path, error)) {
            for (fs::recursive_directory_iterator entry(path, error), end; entry != end;
                 entry.increment(error))
                if (entry->is_regular_file(error)) files.insert(entry->path());
        } else if (exists(path, error)) {
            files.insert(path);
        }
    }
    return {files.begin(), files.end()};
}

bool is_in_folder_of(const std::string& owner, const std::string& file) {
    const std::filesystem::path own = without_links(disk_file_of(owner));
    const std::filesystem::path other = without_links(disk_file_of(file));
    if (is_in_archive(owner)) return !own.empty() && own == other;
    return folder_holds(own.parent_path(), other);
}

bool is_named_in_folder_of(const std::string& owner, const std::string& file) {
    if (is_in_archive(owner)) return is_in_folder_of(owner, file);
    const auto folder_of = [](const std::string& gdal_path) {
        std::error_code ignored;
        return without_links(std::filesystem::absolute(disk_file_of(gdal_path), ignored).parent_path());
    };
    return folder_holds(folder_of(owner), folder_of(file));
}

}  // namespace talus
