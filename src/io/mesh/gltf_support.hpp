#pragma once

// Small steps of writing glTF through tinygltf.

#include <ostream>

#include <tiny_gltf.h>

#include "core/failure.hpp"
#include "talus/output_file.hpp"

namespace talus::model_files {

/// The stream swallows a failure, which the file remembers.
class FileBuffer final : public std::streambuf {
public:
    explicit FileBuffer(OutputFile& file) : file_(file) {}

protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        return file_.write(std::as_bytes(std::span(bytes, count))) ? count : 0;
    }

    int_type overflow(int_type letter) override {
        const char byte = traits_type::to_char_type(letter);
        return xsputn(&byte, 1) == 1 ? letter : traits_type::eof();
    }

private:
    OutputFile& file_;
};

template <class T>
void append_bytes(std::vector<unsigned char>& bytes, std::span<const T> items) {
    const auto* first = reinterpret_cast<const unsigned char*>(items.data());
    bytes.insert(bytes.end(), first, first + items.size_bytes());
}

inline void add_view(tinygltf::Model& model, std::size_t offset_bytes, std::size_t size_bytes, int target) {
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = offset_bytes;
    view.byteLength = size_bytes;
    view.target = target;
}

/// Into the latest view: of indices if it is a scalar, and else of floats.
inline int add_accessor(tinygltf::Model& model, int type, std::size_t count) {
    tinygltf::Accessor& accessor = model.accessors.emplace_back();
    accessor.bufferView = static_cast<int>(model.bufferViews.size()) - 1;
    accessor.type = type;
    accessor.componentType =
        type == TINYGLTF_TYPE_SCALAR ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.count = count;
    return static_cast<int>(model.accessors.size()) - 1;
}

/// The file is then ready to commit.
inline void write_document(const tinygltf::Model& model, OutputFile& file, bool is_binary) {
    FileBuffer buffer(file);
    std::ostream stream(&buffer);
    const bool is_written = tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, false, is_binary);
    value_or_fail(file.finish());
    if (!is_written || !stream) fail("tinygltf could not write the mesh; export it as .obj");
}

}  // namespace talus::model_files
