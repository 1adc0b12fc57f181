#include <algorithm>
#include <cstring>
#include <ranges>

#include "io/mesh/gltf.hpp"

namespace talus::model_files {
namespace {

template <class Number>
double stored_number(const unsigned char* bytes, bool is_normalized) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    if (!is_normalized) return number;
    return std::max(static_cast<double>(number) / std::numeric_limits<Number>::max(), -1.0);
}

double number_at(const unsigned char* bytes, int type, bool is_normalized) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return stored_number<std::int8_t>(bytes, is_normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return stored_number<std::uint8_t>(bytes, is_normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return stored_number<std::int16_t>(bytes, is_normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return stored_number<std::uint16_t>(bytes, is_normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return stored_number<std::uint32_t>(bytes, is_normalized);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return stored_number<float>(bytes, false);
        default:
            fail("it has numbers of type {}, which glTF does not allow", type);
    }
}

std::size_t bytes_of_type(int type) {
    const int bytes = tinygltf::GetComponentSizeInBytes(type);
    if (bytes <= 0) fail("it has numbers of type {}, which glTF does not allow", type);
    return bytes;
}

}  // namespace

std::span<const unsigned char> view_bytes(const tinygltf::Model& document, int view) {
    const tinygltf::BufferView& range = item_of(document.bufferViews, view, "buffer view");
    const Bytes& bytes = item_of(document.buffers, range.buffer, "buffer").data;
    if (range.byteOffset > bytes.size() || range.byteLength > bytes.size() - range.byteOffset)
        fail("buffer view {} reaches beyond its buffer", view);
    return std::span(bytes).subspan(range.byteOffset, range.byteLength);
}

Accessor::Accessor(const tinygltf::Model& document, int index, const std::string& use, int least_width,
                   int most_width)
    : accessor_(item_of(document.accessors, index, "accessor")),
      width_(tinygltf::GetNumComponentsInType(accessor_.type)),
      component_bytes_(bytes_of_type(accessor_.componentType)) {
    if (width_ < least_width || width_ > most_width)
        fail("accessor {} has {} numbers an element, which does not suit {}", index, width_, use);
    const auto range_in = [&](int view, std::size_t offset, std::size_t count, std::size_t stride,
                              std::size_t last) {
        const std::span bytes = view_bytes(document, view);
        if (offset > bytes.size() || count > bytes.size() ||
            (count > 0 && (count - 1) * stride + last > bytes.size() - offset))
            fail("accessor {}, for {}, reaches beyond its buffer view", index, use);
        return bytes.subspan(offset);
    };
    const std::size_t element_bytes = width_ * component_bytes_;
    if (accessor_.bufferView != -1) {
        const std::size_t stride =
            item_of(document.bufferViews, accessor_.bufferView, "buffer view").byteStride;
        stride_bytes_ = stride == 0 ? element_bytes : stride;
        dense_ = range_in(accessor_.bufferView, accessor_.byteOffset, size(), stride_bytes_, element_bytes);
    }
    if (const auto& sparse = accessor_.sparse; sparse.isSparse) {
        const std::size_t index_bytes = bytes_of_type(sparse.indices.componentType);
        sparse_indices_ = range_in(sparse.indices.bufferView, sparse.indices.byteOffset, sparse.count,
                                   index_bytes, index_bytes);
        sparse_values_ = range_in(sparse.values.bufferView, sparse.values.byteOffset, sparse.count,
                                  element_bytes, element_bytes);
    }
}

const unsigned char* Accessor::place_of(std::size_t element) const {
    if (const auto& sparse = accessor_.sparse; sparse.isSparse) {
        // They must rise.
        const int type = sparse.indices.componentType;
        const auto replaced = [&](int i) {
            return number_at(&sparse_indices_[i * bytes_of_type(type)], type, false);
        };
        const auto wanted = static_cast<double>(element);
        const auto places = std::views::iota(0, sparse.count);
        const auto first =
            static_cast<int>(std::ranges::lower_bound(places, wanted, {}, replaced) - places.begin());
        if (first < sparse.count && replaced(first) == wanted)
            return &sparse_values_[first * (width_ * component_bytes_)];
    }
    return dense_.empty() ? nullptr : &dense_[element * stride_bytes_];
}

glm::dvec4 Accessor::at(std::size_t element, int first) const {
    const unsigned char* place = place_of(element);
    glm::dvec4 numbers(1);
    for (int i = 0; i < std::min(4, width_ - first); ++i)
        numbers[i] = place ? number_at(place + (first + i) * component_bytes_, accessor_.componentType,
                                       accessor_.normalized)
                           : 0;
    return numbers;
}

}  // namespace talus::model_files
