// tinygltf would copy and encode the whole buffer in one call, which for a gigabyte cannot be stopped for
// many seconds. The document is always the same but for its numbers, so it is written here, piece by piece.

#include <deque>

#include <cpl_conv.h>
#include <cpl_string.h>
#include <glm/common.hpp>

#include "core/failure.hpp"
#include "io/raster/export/gdal_support.hpp"
#include "io/raster/export/mesh_writer.hpp"

namespace talus::exports {
namespace {

struct GltfVertex {
    glm::vec3 position_m;
    glm::vec3 normal;
    glm::vec2 uv;
};
static_assert(sizeof(GltfVertex) == 32 && sizeof(MeshTriangle) == 12, "the document gives these sizes");

/// It ends within its buffer. The material is there because glTF's default one is metal.
constexpr std::string_view gltf_document_start =
    R"({{"asset":{{"version":"2.0","generator":"Talus"}},"scene":0,"scenes":[{{"nodes":[0]}}],)"
    R"("nodes":[{{"name":"terrain","mesh":0,"translation":[{corner}]}}],)"
    R"("materials":[{{"name":"terrain","pbrMetallicRoughness":{{"metallicFactor":0}}}}],)"
    R"("meshes":[{{"name":"terrain","primitives":[{{"attributes":{{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2}},)"
    R"("indices":3,"material":0,"mode":4}}]}}],"accessors":[)"
    R"({{"bufferView":1,"componentType":5126,"count":{vertices},"type":"VEC3","min":[{low}],"max":[{high}]}},)"
    R"({{"bufferView":1,"byteOffset":12,"componentType":5126,"count":{vertices},"type":"VEC3"}},)"
    R"({{"bufferView":1,"byteOffset":24,"componentType":5126,"count":{vertices},"type":"VEC2"}},)"
    R"({{"bufferView":0,"componentType":5125,"count":{indices},"type":"SCALAR"}}],"bufferViews":[)"
    R"({{"buffer":0,"byteLength":{index_bytes},"target":34963}},)"
    R"({{"buffer":0,"byteOffset":{index_bytes},"byteLength":{vertex_bytes},"byteStride":32,"target":34962}}],)"
    R"("buffers":[{{"byteLength":{buffer_bytes})";

std::string json_numbers(glm::dvec3 vector) {
    return fmt::format("{},{},{}", vector.x, vector.y, vector.z);
}

class GltfWriter final : public MeshWriter {
public:
    GltfWriter(const Job& job, OutputFile& file, glm::dvec3 corner_m, bool is_binary)
        : job_(job), file_(file), corner_m_(corner_m), is_binary_(is_binary) {}

    /// A vertex and its two triangles take 56 bytes, or 75 as text. That keeps a .glb under the 4 GB that its
    /// header can count, and a .gltf under 1 GB.
    std::uint64_t max_vertices() const override { return is_binary_ ? 76'000'000 : 14'000'000; }
    double rounding_m(double size_m) const override {
        return std::ldexp(1.0, std::ilogb(size_m + 1) - std::numeric_limits<float>::digits);
    }

    void add(std::span<const MeshVertex> vertices, std::span<const MeshTriangle> triangles) override {
        for (const auto& [position_m, normal, uv] : vertices) {
            vertices_.push_back({position_m, normal, uv});
            low_m_ = glm::min(low_m_, vertices_.back().position_m);
            high_m_ = glm::max(high_m_, vertices_.back().position_m);
        }
        triangles_.insert(triangles_.end(), triangles.begin(), triangles.end());
    }

    void finish() override {
        const std::size_t index_bytes = triangles_.size() * sizeof(MeshTriangle);
        const std::size_t vertex_bytes = vertices_.size() * sizeof(GltfVertex);
        const std::string start =
            fmt::format(fmt::runtime(gltf_document_start), fmt::arg("corner", json_numbers(corner_m_)),
                        fmt::arg("low", json_numbers(low_m_)), fmt::arg("high", json_numbers(high_m_)),
                        fmt::arg("vertices", vertices_.size()), fmt::arg("indices", 3 * triangles_.size()),
                        fmt::arg("index_bytes", index_bytes), fmt::arg("vertex_bytes", vertex_bytes),
                        fmt::arg("buffer_bytes", index_bytes + vertex_bytes));
        if (is_binary_)
            write_glb_start(start + "}]}", index_bytes + vertex_bytes);
        else
            write(start + R"(,"uri":"data:application/octet-stream;base64,)");
        write_items(triangles_);
        write_items(vertices_);
        if (!is_binary_) write("\"}]}\n");
    }

private:
    void write(std::string_view text) { value_or_fail(file_.write(std::as_bytes(std::span(text)))); }

    void write_glb_start(std::string json, std::size_t buffer_bytes) {
        const auto write_length = [&](std::size_t length) {
            const auto word = static_cast<std::uint32_t>(length);
            value_or_fail(file_.write(std::as_bytes(std::span(&word, 1))));
        };
        json.resize((json.size() + 3) / 4 * 4, ' ');
        write({"glTF\2\0\0\0", 8});
        write_length(12 + 8 + json.size() + 8 + buffer_bytes);
        write_length(json.size());
        write("JSON" + json);
        write_length(buffer_bytes);
        write({"BIN\0", 4});
    }

    /// Base64 takes three bytes at a time, so only the last piece of the last list may be no multiple of
    /// three.
    template <class Item>
    void write_items(const std::deque<Item>& items) {
        constexpr std::ptrdiff_t piece_items = 3 << 14;
        for (auto next = items.begin(); next != items.end();) {
            job_.check_stop();
            const std::vector<Item> piece(next, next + std::min(piece_items, items.end() - next));
            next += std::ssize(piece);
            const std::span bytes = std::as_bytes(std::span(piece));
            if (is_binary_) {
                value_or_fail(file_.write(bytes));
            } else {
                const GdalHandle<VSIFree> text(CPLBase64Encode(static_cast<int>(bytes.size()),
                                                               reinterpret_cast<const GByte*>(bytes.data())));
                write(static_cast<const char*>(text.get()));
            }
        }
    }

    const Job& job_;
    OutputFile& file_;
    glm::dvec3 corner_m_;
    bool is_binary_;
    // These grow without being copied.
    std::deque<GltfVertex> vertices_;
    std::deque<MeshTriangle> triangles_;
    glm::vec3 low_m_{std::numeric_limits<float>::max()};
    glm::vec3 high_m_{std::numeric_limits<float>::lowest()};
};

}  // namespace

std::unique_ptr<MeshWriter> gltf_writer(const Job& job, OutputFile& file, glm::dvec3 corner_m,
                                        bool is_binary) {
    return std::make_unique<GltfWriter>(job, file, corner_m, is_binary);
}

}  // namespace talus::exports
