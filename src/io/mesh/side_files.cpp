#include "io/mesh/side_files.hpp"

#include <algorithm>

#include <stb_image.h>

#include "core/failure.hpp"
#include "core/input_file.hpp"
#include "core/text.hpp"

namespace talus::model_files {
namespace {

/// tinygltf takes a + in a name for a space.
std::string loosely(const std::filesystem::path& path) {
    std::string name = lower_case(path.filename().string());
    std::ranges::replace(name, '+', ' ');
    return name;
}

Bitmap8 decode(const Bytes& bytes) {
    const auto size = static_cast<int>(bytes.size());
    Bitmap8 picture{.channels = 4};
    int& width = picture.size_px.x;
    int& height = picture.size_px.y;
    // stb_image never returns from a Radiance picture that is cut short.
    if (stbi_is_hdr_from_memory(bytes.data(), size) != 0 ||
        stbi_info_from_memory(bytes.data(), size, &width, &height, nullptr) == 0)
        fail("it is no PNG, JPEG, TGA or BMP");
    if (std::max(width, std::abs(height)) > max_model_texture_side_px)
        fail("it is {}x{} pixels; give each side up to {}", width, height, max_model_texture_side_px);
    const std::unique_ptr<stbi_uc, void (*)(void*)> texels(
        stbi_load_from_memory(bytes.data(), size, &width, &height, nullptr, 4), stbi_image_free);
    if (!texels) fail("it is damaged");
    picture.values.assign(texels.get(), texels.get() + std::size_t{4} * width * height);
    return picture;
}

}  // namespace

Bytes read_bytes(const std::filesystem::path& path) {
    const InputFile file(path);
    if (file.size_bytes() > max_model_bytes) fail("{} is larger than 1 GiB; simplify the model", file.name());
    Bytes bytes(file.size_bytes());
    file.read(0, std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

std::filesystem::path find_side_file(const std::filesystem::path& folder, std::string name) {
    std::erase(name, '"');
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path base = folder.empty() ? "." : folder;
    std::filesystem::path named = base / name;
    std::error_code ignored;
    if (std::filesystem::is_regular_file(named, ignored)) return named;
    for (const std::filesystem::path& place : {named.parent_path(), base})
        for (const auto& entry : std::filesystem::directory_iterator(place, ignored))
            if (loosely(entry.path()) == loosely(named) && entry.is_regular_file(ignored))
                return entry.path();
    return {};
}

SharedBitmap PictureCache::picture(const std::string& name, const std::function<Bytes()>& fetch) {
    const auto [named, is_new] = by_name_.try_emplace(name);
    if (!is_new) return named->second;
    const auto leave_out = [&](const Error& error) {
        add_note(notes_, fmt::format("picture {:.200} is left out: {}", name, error.message));
        return SharedBitmap();
    };
    const Result<Bytes> bytes = guarded(fetch);
    if (!bytes) return leave_out(bytes.error());
    std::string encoding(reinterpret_cast<const char*>(bytes->data()), bytes->size());
    auto known = by_encoding_.find(encoding);
    if (known == by_encoding_.end()) {
        Result<Bitmap8> decoded = guarded([&] { return decode(*bytes); });
        if (!decoded) return leave_out(decoded.error());
        known = by_encoding_.emplace(std::move(encoding), hold(std::move(*decoded))).first;
    }
    return named->second = known->second;
}

SharedBitmap PictureCache::picture_in(const std::filesystem::path& path, const std::string& name) {
    return picture(path.empty() ? name : path.string(), [&] {
        if (path.empty()) fail("its file is missing");
        return read_bytes(path);
    });
}

SharedBitmap PictureCache::hold(Bitmap8 picture) {
    total_bytes_ += picture.values.size();
    if (total_bytes_ > max_model_bytes)
        fail("its materials' pictures come to more than 1 GiB; use fewer or smaller ones");
    return picture;
}

}  // namespace talus::model_files
