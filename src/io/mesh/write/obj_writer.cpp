#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include "core/failure.hpp"
#include "io/image/png.hpp"
#include "io/mesh/write/mesh_writer.hpp"
#include "talus/file_mark.hpp"

namespace talus {
namespace {

std::filesystem::path beside_obj(const std::filesystem::path& obj, const std::string& ending) {
    // Most readers take a space in these names for the start of another, and all a line break.
    std::string stem = obj.stem().string();
    std::ranges::replace_if(stem, [](unsigned char letter) { return letter <= ' '; }, '_');
    return obj.parent_path() / (stem + ending);
}

/// A picture that materials share is written once, and named after its first use.
std::map<const Bitmap8*, std::filesystem::path> maps_beside_obj(const std::filesystem::path& obj,
                                                                std::span<const ModelMaterial> materials) {
    std::map<const Bitmap8*, std::filesystem::path> paths;
    for (std::size_t i = 0; i < materials.size(); ++i) {
        paths.emplace(materials[i].normal.get(), beside_obj(obj, fmt::format("_normal{}.png", i)));
        paths.emplace(materials[i].albedo.get(), beside_obj(obj, fmt::format("_albedo{}.png", i)));
    }
    paths.erase(nullptr);
    return paths;
}

glm::dvec3 rounded(glm::dvec3 vector, double parts_per_unit) {
    return glm::round(vector * parts_per_unit) / parts_per_unit + 0.0;
}

class ObjWriter final : public MeshWriter {
public:
    ObjWriter(OutputFile& file, MeshLayout layout)
        : file_(file),
          layout_(std::move(layout)),
          library_path_(beside_obj(layout_.path, ".mtl")),
          parts_per_m_(std::pow(10.0, layout_.decimals)) {
        print("# Metres. X is east, Y is up and Z is south.\n");
        if (!layout_.materials.empty()) print("mtllib {}\n", library_path_.filename().string());
        print("o {}\n", layout_.name);
    }

    // Its readers count in signed 32 bits.
    std::uint64_t max_vertices() const override { return INT32_MAX; }
    double rounding_m(double /*size_m*/) const override { return 1 / parts_per_m_; }

    void start_part(int material) override {
        if (!layout_.materials.empty()) print("usemtl material{}\n", material);
        first_of_part_ = vertex_count_ + 1;
    }

    void add_vertices(std::span<const MeshVertex> vertices, std::span<const glm::vec4> colors) override {
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const glm::dvec3 at_m = rounded(layout_.origin_m + vertices[i].position_m, parts_per_m_);
            print("v {} {} {}", at_m.x, at_m.y, at_m.z);
            if (!colors.empty()) {
                const glm::vec3 color = glm::convertLinearToSRGB(glm::vec3(colors[i]));
                print(" {:.4f} {:.4f} {:.4f}", color.r, color.g, color.b);
            }
            const glm::dvec3 normal = rounded(vertices[i].normal, 1e7);
            // OBJ's pictures start at the bottom.
            print("\nvt {} {}\nvn {} {} {}\n", vertices[i].uv.x, 1 - vertices[i].uv.y, normal.x, normal.y,
                  normal.z);
        }
        vertex_count_ += vertices.size();
        flush(file_);
    }

    void add_indices(std::span<const std::uint32_t> indices) override {
        for (std::size_t i = 0; i < indices.size(); i += 3)
            print("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", first_of_part_ + indices[i],
                  first_of_part_ + indices[i + 1], first_of_part_ + indices[i + 2]);
        flush(file_);
    }

    void finish() override {
        value_or_fail(file_.finish());
        if (!layout_.materials.empty()) write_materials();
    }

private:
    template <class... Arguments>
    void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        fmt::format_to(fmt::appender(text_), format, std::forward<Arguments>(arguments)...);
    }

    void flush(OutputFile& file) {
        value_or_fail(file.write(std::as_bytes(std::span(text_.data(), text_.size()))));
        text_.clear();
    }

    /// None of the files appears until all are written.
    void write_materials() {
        std::vector<OutputFile> files;
        const auto add_file = [&](const std::filesystem::path& path, const auto& fill) {
            OutputFile& file = files.emplace_back(value_or_fail(OutputFile::create(path)));
            fill(file);
            value_or_fail(append_mark(file));
            value_or_fail(file.finish());
        };
        const auto maps = maps_beside_obj(layout_.path, layout_.materials);
        for (const auto& map : maps)
            add_file(map.second, [&picture = *map.first](OutputFile& file) {
                encode_png({picture.size_px, picture.channels}, picture.values,
                           std::bind_front(&OutputFile::write, &file));
            });

        const auto print_map = [&](const char* keyword, const SharedBitmap& picture) {
            if (!picture.empty()) print("{} {}\n", keyword, maps.at(picture.get()).filename().string());
        };
        for (std::size_t i = 0; i < layout_.materials.size(); ++i) {
            const ModelMaterial& material = layout_.materials[i];
            print("newmtl material{}\nKd {} {} {}\nPr {}\n", i, material.color.r, material.color.g,
                  material.color.b, material.roughness);
            print_map("norm", material.normal);
            print_map("map_Kd", material.albedo);
            if (material.alpha_cutoff > 0) print_map("map_d", material.albedo);
        }
        add_file(library_path_, [&](OutputFile& file) { flush(file); });
        for (OutputFile& file : files) value_or_fail(file.commit());
    }

    OutputFile& file_;
    MeshLayout layout_;
    std::filesystem::path library_path_;
    double parts_per_m_;
    fmt::memory_buffer text_;
    std::size_t vertex_count_ = 0;
    std::size_t first_of_part_ = 1;
};

}  // namespace

std::unique_ptr<MeshWriter> obj_writer(OutputFile& file, MeshLayout layout) {
    return std::make_unique<ObjWriter>(file, std::move(layout));
}

std::vector<std::filesystem::path> obj_files(const std::filesystem::path& obj,
                                             std::span<const ModelMaterial> materials) {
    std::vector files{obj, beside_obj(obj, ".mtl")};
    for (const auto& [picture, path] : maps_beside_obj(obj, materials)) files.push_back(path);
    std::sort(files.begin() + 2, files.end());
    return files;
}

}  // namespace talus
