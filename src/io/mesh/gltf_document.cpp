#include <algorithm>
#include <array>
#include <cstring>

#include "io/mesh/gltf.hpp"
#include "io/mesh/gltf_json.hpp"

namespace talus::model_files {
namespace {

constexpr std::size_t glb_json_offset = 20;

/// The JSON of a .glb. tinygltf would read past the end of one that is cut short.
std::span<const unsigned char> json_chunk(std::span<const unsigned char> bytes) {
    const auto word_at = [&](std::size_t offset) -> std::size_t {
        if (offset + 4 > bytes.size()) fail("it is cut short");
        std::uint32_t word = 0;
        std::memcpy(&word, &bytes[offset], 4);
        return word;
    };
    if (word_at(4) != 2) fail("it is glTF {}; export it as glTF 2.0", word_at(4));
    const std::size_t json_end = glb_json_offset + word_at(12);
    const std::size_t end = json_end < word_at(8) ? json_end + 8 + word_at(json_end) : json_end;
    if (std::max(end, word_at(8)) > bytes.size()) fail("it is cut short");
    return bytes.subspan(glb_json_offset, word_at(12));
}

/// Puts other JSON into a .glb that `json_chunk` has accepted.
void replace_json_chunk(Bytes& bytes, std::string json) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto old_size = static_cast<std::uint32_t>(json_chunk(bytes).size());
    bytes.erase(bytes.begin() + glb_json_offset, bytes.begin() + glb_json_offset + old_size);
    bytes.insert(bytes.begin() + glb_json_offset, json.begin(), json.end());
    // The lengths of the file and of the chunk.
    for (const std::size_t offset : {std::size_t{8}, std::size_t{12}}) {
        std::uint32_t length = 0;
        std::memcpy(&length, &bytes[offset], 4);
        length += static_cast<std::uint32_t>(json.size()) - old_size;
        std::memcpy(&bytes[offset], &length, 4);
    }
}

struct Surroundings {
    std::filesystem::path folder;
    std::vector<std::filesystem::path>& files;
    std::size_t total_bytes = 0;  ///< tinygltf keeps all the files that a document names.
};

bool has_side_file(const std::string& name, void* surroundings) {
    return !name.empty() && !find_side_file(static_cast<Surroundings*>(surroundings)->folder, name).empty();
}

bool read_side_file(Bytes* bytes, std::string* error, const std::string& name, void* surroundings) {
    Surroundings& around = *static_cast<Surroundings*>(surroundings);
    around.files.push_back(find_side_file(around.folder, name));
    const Result<> read = guarded([&] { *bytes = read_bytes(around.files.back()); });
    if (!read) *error = read.error().message;
    around.total_bytes += bytes->size();
    if (around.total_bytes > max_model_bytes)
        fail("the files that it names come to more than 1 GiB; simplify the model");
    return read.has_value();
}

/// Those in a buffer are left there, for their range is not checked yet.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView == -1) image->image.assign(bytes, bytes + size);
    return true;
}

/// A buffer's bytes become vertices, so it could be any private file. tinygltf reads buffers before pictures.
void check_buffers(const tinygltf::Model& document, const std::filesystem::path& path,
                   std::span<const std::filesystem::path> files) {
    namespace fs = std::filesystem;
    const auto count = std::ranges::count_if(document.buffers, [](const tinygltf::Buffer& buffer) {
        return !buffer.uri.empty() && !tinygltf::IsDataURI(buffer.uri);
    });
    // The model may be a link, with its buffers beside either end of that.
    const std::array folders{canonical(absolute(path).parent_path()), canonical(path).parent_path()};
    for (const fs::path& file : files.first(std::min<std::size_t>(count, files.size()))) {
        const auto holds_file = [real = canonical(file)](const fs::path& folder) {
            return std::ranges::mismatch(folder, real).in1 == folder.end();
        };
        if (std::ranges::none_of(folders, holds_file))
            fail(
                "its buffer '{}' lies outside its own folder and could be any private file; if you trust it, "
                "put both in one folder",
                file.string());
    }
}

void check_extensions(const tinygltf::Model& document, std::vector<std::string>& notes) {
    const auto is_known = [](const std::string& name) {
        return name == "KHR_texture_transform" || name == "KHR_mesh_quantization";
    };
    for (const std::string& name : document.extensionsRequired)
        // Without one of these a model has the wrong gloss, but it still has its shape.
        if (!is_known(name) && !name.starts_with("KHR_materials_"))
            fail("it requires the extension {}, which is not supported; export it without", name);
    for (const std::string& name : document.extensionsUsed)
        if (!is_known(name)) add_note(notes, fmt::format("the extension {} is ignored", name));
}

}  // namespace

tinygltf::Model load_document(const std::filesystem::path& path, ModelFile& file) {
    Bytes bytes = read_bytes(path);
    const bool is_binary = bytes.size() >= 4 && std::memcmp(bytes.data(), "glTF", 4) == 0;
    CanonicalJson json = canonical_json(is_binary ? json_chunk(bytes) : bytes);
    if (is_binary)
        replace_json_chunk(bytes, std::move(json.text));
    else
        bytes = Bytes();

    Surroundings surroundings{.folder = path.parent_path(), .files = file.files};
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({.FileExists = has_side_file,
                           .ExpandFilePath = [](const std::string& name, void* /*user*/) { return name; },
                           .ReadWholeFile = read_side_file,
                           .user_data = &surroundings});
    loader.SetImageLoader(keep_encoded, nullptr);
    tinygltf::Model document;
    std::string error;
    std::string warning;
    const bool is_loaded = is_binary
                               ? loader.LoadBinaryFromMemory(&document, &error, &warning, bytes.data(),
                                                             static_cast<unsigned>(bytes.size()))
                               : loader.LoadASCIIFromString(&document, &error, &warning, json.text.data(),
                                                            static_cast<unsigned>(json.text.size()), "");
    // A compressed mesh fails to load too, but this is the cause.
    check_extensions(document, file.notes);
    if (!is_loaded)
        fail("it is not valid glTF: {}", error.substr(0, std::min<std::size_t>(error.find('\n'), 200)));
    check_buffers(document, path, file.files);
    for (const std::size_t index : json.accessors_without_view) document.accessors.at(index).bufferView = -1;
    return document;
}

}  // namespace talus::model_files
