// tinygltf would copy and encode the whole buffer in one call, which for a gigabyte cannot be stopped for
// many seconds. So the buffer is kept and written in pieces.

#include <cmath>
#include <limits>
#include <map>

#include <boost/beast/core/detail/base64.hpp>
#include <glm/common.hpp>
#include <nlohmann/json.hpp>

#include "core/failure.hpp"
#include "io/image/png.hpp"
#include "io/mesh/write/mesh_writer.hpp"

namespace talus {
namespace {

using Json = nlohmann::json;
/// Bytes that grow without being copied.
using Pieces = std::vector<std::string>;

// glTF takes these numbers from OpenGL.
constexpr int gl_unsigned_int = 5125;
constexpr int gl_float = 5126;
constexpr int gl_nearest = 9728;
constexpr int gl_linear = 9729;
constexpr int gl_array_buffer = 34962;
constexpr int gl_element_array_buffer = 34963;

int gl_wrapping(Wrapping wrapping) {
    if (wrapping == Wrapping::clamp) return 33071;
    return wrapping == Wrapping::mirror ? 33648 : 10497;
}

template <class Items>
void add_piece(Pieces& pieces, const Items& items) {
    const std::span bytes = std::as_bytes(std::span(items));
    if (!bytes.empty()) pieces.emplace_back(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

struct GltfPart {
    int material = 0;
    Pieces positions, normals, uvs, colors, indices;
    glm::vec3 low_m{std::numeric_limits<float>::max()};
    glm::vec3 high_m{std::numeric_limits<float>::lowest()};
};

class GltfWriter final : public MeshWriter {
public:
    GltfWriter(OutputFile& file, MeshLayout layout, bool is_binary)
        : file_(file), layout_(std::move(layout)), is_binary_(is_binary) {}

    /// A vertex and its two triangles take 56 bytes, or 75 as text. That keeps a .glb under the 4 GB that its
    /// header can count, and a .gltf under 1 GB.
    std::uint64_t max_vertices() const override { return is_binary_ ? 76'000'000 : 14'000'000; }
    double rounding_m(double size_m) const override {
        return std::ldexp(1.0, std::ilogb(size_m + 1) - std::numeric_limits<float>::digits);
    }

    void start_part(int material) override { parts_.push_back({material}); }

    void add_vertices(std::span<const MeshVertex> vertices, std::span<const glm::vec4> colors) override {
        GltfPart& part = parts_.back();
        std::vector<glm::vec3> positions_m;
        std::vector<glm::vec3> normals;
        std::vector<glm::vec2> uvs;
        for (const MeshVertex& vertex : vertices) {
            part.low_m = glm::min(part.low_m, positions_m.emplace_back(vertex.position_m));
            part.high_m = glm::max(part.high_m, positions_m.back());
            normals.push_back(vertex.normal);
            uvs.push_back(vertex.uv);
        }
        add_piece(part.positions, positions_m);
        add_piece(part.normals, normals);
        add_piece(part.uvs, uvs);
        add_piece(part.colors, colors);
    }

    void add_indices(std::span<const std::uint32_t> indices) override {
        add_piece(parts_.back().indices, indices);
    }

    void finish() override {
        const glm::dvec3 origin_m = layout_.origin_m;
        document_["asset"] = {{"version", "2.0"}, {"generator", "Talus"}};
        document_["scene"] = 0;
        add("scenes", {{"nodes", Json::array({0})}});
        add("nodes",
            {{"name", layout_.name}, {"mesh", 0}, {"translation", {origin_m.x, origin_m.y, origin_m.z}}});
        add("meshes", {{"name", layout_.name}});
        for (GltfPart& part : parts_) add_primitive(part);
        for (const ModelMaterial& material : layout_.materials)
            add_material(fmt::format("material{}", &material - layout_.materials.data()), material);
        // glTF's default one is metal.
        if (layout_.materials.empty()) add_material(layout_.name, {.roughness = 1});

        // The document is left open within its buffer, which a .gltf holds as text.
        std::string json = document_.dump();
        json.back() = ',';
        json += fmt::format(R"("buffers":[{{"byteLength":{})", buffer_bytes_);
        is_binary_ ? write_glb(json + "}]}") : write_gltf(json);
    }

private:
    /// To one of the document's lists. Returns its index.
    std::size_t add(const char* list, Json item) {
        document_[list].push_back(std::move(item));
        return document_[list].size() - 1;
    }

    std::size_t add_view(Pieces pieces) {
        const std::size_t offset_bytes = buffer_bytes_;
        for (std::string& piece : pieces) buffer_bytes_ += buffer_.emplace_back(std::move(piece)).size();
        const std::size_t size_bytes = buffer_bytes_ - offset_bytes;
        buffer_bytes_ += buffer_.emplace_back((4 - size_bytes % 4) % 4, '\0').size();
        return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset_bytes}, {"byteLength", size_bytes}});
    }

    /// Of indices if an element is one number, and otherwise of floats.
    std::size_t add_accessor(Pieces& pieces, int width) {
        const std::size_t index = add_view(std::move(pieces));
        Json& view = document_["bufferViews"][index];
        view["target"] = width == 1 ? gl_element_array_buffer : gl_array_buffer;
        return add("accessors", {{"bufferView", index},
                                 {"count", view["byteLength"].get<std::size_t>() / 4 / width},
                                 {"componentType", width == 1 ? gl_unsigned_int : gl_float},
                                 {"type", width == 1 ? "SCALAR" : fmt::format("VEC{}", width)}});
    }

    void add_primitive(GltfPart& part) {
        Json attributes{{"POSITION", add_accessor(part.positions, 3)}};
        document_["accessors"].back()["min"] = {part.low_m.x, part.low_m.y, part.low_m.z};
        document_["accessors"].back()["max"] = {part.high_m.x, part.high_m.y, part.high_m.z};
        attributes["NORMAL"] = add_accessor(part.normals, 3);
        attributes["TEXCOORD_0"] = add_accessor(part.uvs, 2);
        if (!part.colors.empty()) attributes["COLOR_0"] = add_accessor(part.colors, 4);
        const std::size_t indices = add_accessor(part.indices, 1);
        document_["meshes"][0]["primitives"].push_back(
            {{"attributes", attributes}, {"indices", indices}, {"material", part.material}});
    }

    std::size_t add_texture(const SharedBitmap& picture, const Sampling& sampling) {
        if (!images_.contains(picture.get())) {
            Pieces png;
            encode_png(
                {picture->size_px, picture->channels}, picture->values,
                [&](std::span<const std::byte> bytes) { return guarded([&] { add_piece(png, bytes); }); });
            images_[picture.get()] =
                add("images", {{"mimeType", "image/png"}, {"bufferView", add_view(std::move(png))}});
        }
        const std::size_t sampler =
            add("samplers", {{"wrapS", gl_wrapping(sampling.along_u)},
                             {"wrapT", gl_wrapping(sampling.along_v)},
                             {"magFilter", sampling.is_pixelated ? gl_nearest : gl_linear}});
        return add("textures", {{"source", images_[picture.get()]}, {"sampler", sampler}});
    }

    void add_material(const std::string& name, const ModelMaterial& material) {
        const glm::vec4 color = glm::clamp(material.color, 0.0f, 1.0f);
        Json surface{{"baseColorFactor", {color.r, color.g, color.b, color.a}},
                     {"metallicFactor", 0},
                     {"roughnessFactor", glm::clamp(material.roughness, 0.0f, 1.0f)}};
        if (!material.albedo.empty())
            surface["baseColorTexture"]["index"] = add_texture(material.albedo, material.sampling);
        Json made{
            {"name", name}, {"pbrMetallicRoughness", surface}, {"doubleSided", material.is_double_sided}};
        if (!material.normal.empty())
            made["normalTexture"] = {{"index", add_texture(material.normal, material.sampling)},
                                     {"scale", material.normal_scale}};
        if (material.alpha_cutoff > 0)
            made.update({{"alphaMode", "MASK"}, {"alphaCutoff", material.alpha_cutoff}});
        add("materials", made);
    }

    void write(std::string_view bytes) {
        layout_.check_stop();
        value_or_fail(file_.write(std::as_bytes(std::span(bytes))));
    }

    void write_glb(std::string json) {
        const auto word = [](std::size_t value) {
            if (value > UINT32_MAX) fail("a .glb holds at most 4 GB; export less detail, or an .obj");
            const auto bits = static_cast<std::uint32_t>(value);
            return std::string(reinterpret_cast<const char*>(&bits), sizeof bits);
        };
        json.resize((json.size() + 3) / 4 * 4, ' ');
        write("glTF" + word(2) + word(12 + 8 + json.size() + 8 + buffer_bytes_));
        write(word(json.size()) + "JSON" + json);
        write(word(buffer_bytes_) + "BIN" + '\0');
        for (const std::string& piece : buffer_) write(piece);
    }

    void write_gltf(const std::string& json_start) {
        namespace base64 = boost::beast::detail::base64;
        write(json_start + R"(,"uri":"data:application/octet-stream;base64,)");
        std::string waiting;
        std::string text;
        for (const std::string& piece : buffer_) {
            // Base64 takes three bytes at a time, and pads only its end.
            waiting += piece;
            const std::size_t count = &piece == &buffer_.back() ? waiting.size() : waiting.size() / 3 * 3;
            text.resize(base64::encoded_size(count));
            base64::encode(text.data(), waiting.data(), count);
            write(text);
            waiting.erase(0, count);
        }
        write("\"}]}\n");
    }

    OutputFile& file_;
    MeshLayout layout_;
    bool is_binary_;
    std::vector<GltfPart> parts_;
    Json document_;
    std::map<const Bitmap8*, std::size_t> images_;  // The index of each picture.
    Pieces buffer_;
    std::size_t buffer_bytes_ = 0;
};

}  // namespace

std::unique_ptr<MeshWriter> gltf_writer(OutputFile& file, MeshLayout layout, bool is_binary) {
    return std::make_unique<GltfWriter>(file, std::move(layout), is_binary);
}

}  // namespace talus
