#include "io/mesh/gltf_json.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <string_view>

#include <nlohmann/json.hpp>

#include "core/failure.hpp"

namespace talus::model_files {
namespace {

using Json = nlohmann::json;

/// The document is walked by recursion, here and in tinygltf, which a deep one would take beyond the stack.
void check_nesting(std::span<const unsigned char> json) {
    constexpr int most_depth = 64;
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        const unsigned char letter = json[i];
        if (letter == '\\') ++i;
        if (letter == '"') is_in_string = !is_in_string;
        if (is_in_string) continue;
        if (letter == '[' || letter == '{') ++depth;
        if (letter == ']' || letter == '}') --depth;
        if (depth > most_depth) fail("its JSON is nested more than {} deep", most_depth);
    }
}

Json parse_json(std::span<const unsigned char> json) {
    check_nesting(json);
    try {
        return Json::parse(json.begin(), json.end());
    } catch (const Json::exception& error) {
        fail("it is not valid glTF: {:.200}", error.what());
    }
}

void check_version(const Json& document) {
    const Json::json_pointer place("/asset/version");
    if (!document.contains(place) || !document[place].is_string())
        fail("it is not valid glTF: it does not give its version");
    if (const auto version = document[place].get<std::string>(); !version.starts_with("2."))
        fail("it is glTF {:.20}; export it as glTF 2.0", version);
}

/// glTF lets 36 be written as 36.0 or 3.6e1.
void write_whole_numbers_as_integers(Json& value) {
    if (value.is_structured()) {
        for (Json& item : value) write_whole_numbers_as_integers(item);
    } else if (value.is_number_float()) {
        const auto number = value.get<double>();
        if (number == std::trunc(number) && std::abs(number) < 0x1p53)
            value = static_cast<std::int64_t>(number);
    }
}

/// `name` is that of the property that holds the value, or its list.
void check_integers(const Json& value, std::string_view name) {
    constexpr auto integer_names = std::to_array<std::string_view>({"attributes",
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
                                                                    "wrapT"});
    if (name == "extras" || name == "extensions" || value.is_null()) return;
    if (value.is_structured()) {
        for (auto item = value.begin(); item != value.end(); ++item)
            check_integers(*item, value.is_array() || name == "attributes" ? name : item.key());
    } else if (std::ranges::count(integer_names, name) > 0) {
        // Some exporters write an index of -1 for none.
        const double least = name.starts_with("byte") ? 0 : INT32_MIN;
        const double most = name == "count" ? 0x1p53 : INT32_MAX;
        if (!value.is_number_integer() || value.get<double>() < least || value.get<double>() > most)
            fail("it gives {:.40} for \"{}\", which takes a whole number from 0 to {:.0f}", value.dump(),
                 name, most);
    }
}

/// Calls `visit(index, object)` for each object in one of the document's lists.
template <class Visit>
void for_each_object(Json& document, const char* list, const Visit& visit) {
    const auto found = document.find(list);
    if (found == document.end() || !found->is_array()) return;
    for (std::size_t i = 0; i < found->size(); ++i)
        if (Json& item = (*found)[i]; item.is_object()) visit(i, item);
}

/// tinygltf would hold a file once for each image that names it.
void merge_images(Json& document) {
    std::map<std::string_view, std::size_t> first_with_uri;
    std::map<std::size_t, std::size_t> merged_into;
    for_each_object(document, "images", [&](std::size_t index, Json& image) {
        const auto uri = image.find("uri");
        if (uri == image.end() || !uri->is_string()) return;
        const auto [first, is_new] = first_with_uri.try_emplace(uri->get_ref<const std::string&>(), index);
        if (is_new) return;
        merged_into[index] = first->second;
        *uri = "";
    });
    for_each_object(document, "textures", [&](std::size_t /*index*/, Json& texture) {
        const auto source = texture.find("source");
        if (source == texture.end() || !source->is_number_integer()) return;
        if (const auto merged = merged_into.find(source->get<std::size_t>()); merged != merged_into.end())
            *source = merged->second;
    });
}

}  // namespace

CanonicalJson canonical_json(std::span<const unsigned char> json) {
    Json document = parse_json(json);
    check_version(document);
    write_whole_numbers_as_integers(document);
    check_integers(document, "");
    merge_images(document);
    CanonicalJson canonical;
    for_each_object(document, "accessors", [&](std::size_t index, Json& accessor) {
        if (accessor.emplace("bufferView", 0).second) canonical.accessors_without_view.push_back(index);
    });
    canonical.text = document.dump();
    return canonical;
}

}  // namespace talus::model_files
