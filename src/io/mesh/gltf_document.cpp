// tinygltf reads less than glTF allows, and takes a number that it cannot read for one that was left out. So
// a document's JSON is first rewritten into what it does read.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include <nlohmann/json.hpp>

#include "io/mesh/gltf.hpp"

namespace talus::model_files {
namespace {

using Json = nlohmann::json;

constexpr std::size_t glb_json_offset = 20;
constexpr int max_json_depth = 64;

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

/// glTF lets 36 be written as 36.0 or 3.6e1. `name` is that of the property that holds the value, or its
/// list.
void normalise_integers(Json& value, std::string_view name, bool is_checked, int depth) {
    constexpr auto integer_names = std::to_array<std::string_view>({
        "attributes",
        "buffer",
        "bufferView",
        "byteLength",
        "byteOffset",
        "byteStride",
        "children",
        "count",
        "index",
        "indices",
        "inverseBindMatrices",
        "joints",
        "material",
        "mesh",
        "mode",
        "node",
        "nodes",
        "sampler",
        "scene",
        "skin",
        "source",
        "texCoord",
        "wrapS",
        "wrapT",
    });
    is_checked &= name != "extras" && name != "extensions";
    if (value.is_structured()) {
        // tinygltf walks it by recursion too, which a deep one would take beyond the stack.
        if (depth == max_json_depth) fail("its JSON is nested more than {} deep", max_json_depth);
        for (auto item = value.begin(); item != value.end(); ++item)
            normalise_integers(*item, value.is_array() || name == "attributes" ? name : item.key(),
                               is_checked, depth + 1);
        return;
    }
    const double number = value.is_number() ? value.get<double>() : NAN;
    const bool is_whole = number == std::trunc(number) && std::abs(number) < 0x1p53;
    if (is_whole) value = static_cast<std::int64_t>(number);
    // Some exporters write an index of -1 for none.
    const double least = name.starts_with("byte") ? 0 : INT32_MIN;
    const double most = name == "count" ? 0x1p53 : INT32_MAX;
    if (is_checked && !value.is_null() && std::ranges::count(integer_names, name) > 0 &&
        (!is_whole || number < least || number > most))
        fail("it gives {:.40} for \"{}\", which takes a whole number from 0 to {:.0f}", value.dump(), name,
             most);
}

struct RewrittenJson {
    std::string text;
    /// tinygltf refuses these as indices. In the text they name view 0.
    std::vector<std::size_t> accessors_without_view;
    int buffer_file_count = 0;
};

RewrittenJson rewritten(std::span<const unsigned char> text) try {
    Json json = Json::parse(text.begin(), text.end());
    if (const auto version = json.at("asset").at("version").get<std::string>(); !version.starts_with("2."))
        fail("it is glTF {:.20}; export it as glTF 2.0", version);
    normalise_integers(json, "", true, 0);
    RewrittenJson made;
    for (std::size_t i = 0; i < json["accessors"].size(); ++i)
        if (json["accessors"].at(i).emplace("bufferView", 0).second) made.accessors_without_view.push_back(i);
    for (const Json& buffer : json["buffers"])
        if (const std::string uri = buffer.value("uri", ""); !uri.empty() && !tinygltf::IsDataURI(uri))
            ++made.buffer_file_count;
    made.text = json.dump();
    return made;
} catch (const Json::exception& error) {
    fail("it is not valid glTF: {:.200}", error.what());
}

/// The files that tinygltf asks for: first its buffers, and then its pictures.
struct SideFiles {
    std::filesystem::path model;
    std::vector<std::filesystem::path>& files;
    int buffers_left = 0;
    std::size_t total_bytes = 0;

    /// A picture gives only its path. It is read when a material needs it, and once however many images name
    /// it.
    Bytes read(const std::string& name) {
        const std::filesystem::path& file = files.emplace_back(find_side_file(model.parent_path(), name));
        if (const std::string path = file.string(); buffers_left-- <= 0) return {path.begin(), path.end()};
        // The model may be a link, with its buffers beside either end of that.
        const std::array folders{canonical(absolute(model).parent_path()), canonical(model).parent_path()};
        const auto holds_file = [real = canonical(file)](const std::filesystem::path& folder) {
            return std::ranges::mismatch(folder, real).in1 == folder.end();
        };
        if (std::ranges::none_of(folders, holds_file))
            fail(
                "its buffer '{}' lies outside its own folder and could be any private file; if you trust it, "
                "put both in one folder",
                name);
        total_bytes += file_size(file);
        if (total_bytes > max_model_bytes) fail("its buffers come to more than 1 GiB; simplify the model");
        return read_bytes(file);
    }
};

bool has_side_file(const std::string& name, void* side_files) {
    return !name.empty() &&
           !find_side_file(static_cast<SideFiles*>(side_files)->model.parent_path(), name).empty();
}

bool read_side_file(Bytes* bytes, std::string* /*error*/, const std::string& name, void* side_files) {
    *bytes = static_cast<SideFiles*>(side_files)->read(name);
    return true;
}

/// Those in a buffer are left there, for their range is not checked yet.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView == -1) image->image.assign(bytes, bytes + size);
    return true;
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
    RewrittenJson json = rewritten(is_binary ? json_chunk(bytes) : bytes);
    if (is_binary)
        replace_json_chunk(bytes, std::move(json.text));
    else
        bytes = Bytes();

    SideFiles side_files{path, file.files, json.buffer_file_count};
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({.FileExists = has_side_file,
                           .ExpandFilePath = [](const std::string& name, void* /*user*/) { return name; },
                           .ReadWholeFile = read_side_file,
                           .user_data = &side_files});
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
    for (const std::size_t index : json.accessors_without_view) document.accessors.at(index).bufferView = -1;
    return document;
}

}  // namespace talus::model_files
