#pragma once

// What the readers of models share: their limits, the files that a model names, and the pictures among those.

#include <filesystem>
#include <functional>
#include <map>
#include <span>

#include "talus/model_files.hpp"

namespace talus::model_files {

using Bytes = std::vector<unsigned char>;

inline constexpr std::size_t max_model_bytes = std::size_t{1} << 30;

ModelFile read_gltf(const std::filesystem::path& path);
ModelFile read_obj(const std::filesystem::path& path);

/// Adds it, unless it is there already or the list is too long to read.
void add_note(std::vector<std::string>& notes, std::string note);

/// Readers call it before they spend memory on that many.
void check_triangle_count(std::size_t count);

/// The whole of a file, of up to 1 GiB.
Bytes read_bytes(const std::filesystem::path& path);

/// Models are often moved, or made on Windows. So if the name leads nowhere, its last part is looked for in
/// either case: where the name points, and then in the folder itself. Empty if there is no such file.
std::filesystem::path find_side_file(const std::filesystem::path& folder, std::string name);

/// Decodes each picture once, under however many names, and keeps the sum of them within 1 GiB.
class PictureCache {
public:
    explicit PictureCache(std::vector<std::string>& notes) : notes_(notes) {}

    /// With four channels. If `fetch` or the decoding fails, it is empty and there is a note.
    SharedBitmap picture(const std::string& name, const std::function<Bytes()>& fetch);
    /// The path is empty if the file of that name is missing.
    SharedBitmap picture_in(const std::filesystem::path& path, const std::string& name);
    /// Counts a picture that was made from others.
    SharedBitmap hold(Bitmap8 picture);

private:
    std::vector<std::string>& notes_;
    std::map<std::string, SharedBitmap> by_name_;
    std::map<std::string, SharedBitmap> by_encoding_;
    std::size_t total_bytes_ = 0;
};

}  // namespace talus::model_files
