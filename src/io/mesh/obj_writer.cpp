#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include "core/failure.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/side_files.hpp"
#include "talus/file_mark.hpp"

namespace talus::model_files {
namespace {

/// Lines of text, gathered into writes of about a megabyte.
class Lines {
public:
    explicit Lines(OutputFile& file) : file_(file) {}

    template <class... Arguments>
    void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        fmt::format_to(fmt::appender(text_), format, std::forward<Arguments>(arguments)...);
        if (text_.size() > 1 << 20) flush();
    }

    void flush() {
        value_or_fail(file_.write(std::as_bytes(std::span(text_.data(), text_.size()))));
        text_.clear();
    }

private:
    OutputFile& file_;
    fmt::memory_buffer text_;
};

void write_geometry(const TessellatedMesh& mesh, const std::string& library, OutputFile& file) {
    Lines lines(file);
    lines.add("# Metres. Y is up.\nmtllib {}\n", library);
    std::size_t first = 1;
    for (const ModelPart& part : mesh.parts) {
        lines.add("usemtl material{}\n", part.material);
        for (std::size_t i = 0; i < part.positions.size(); ++i) {
            const glm::dvec3 at_m = mesh.origin_m + glm::dvec3(part.positions[i]);
            lines.add("v {:.12g} {:.12g} {:.12g}", at_m.x, at_m.y, at_m.z);
            if (!part.colors.empty()) {
                const glm::vec3 color = glm::convertLinearToSRGB(glm::vec3(part.colors[i]));
                lines.add(" {:.4f} {:.4f} {:.4f}", color.r, color.g, color.b);
            }
            // OBJ's pictures start at the bottom.
            lines.add("\nvt {} {}\nvn {} {} {}\n", part.uvs[i].x, 1 - part.uvs[i].y, part.normals[i].x,
                      part.normals[i].y, part.normals[i].z);
        }
        for (std::size_t i = 0; i < part.indices.size(); i += 3)
            lines.add("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", first + part.indices[i],
                      first + part.indices[i + 1], first + part.indices[i + 2]);
        first += part.positions.size();
    }
    lines.flush();
}

std::filesystem::path beside_obj(const std::filesystem::path& obj, const std::string& ending) {
    // Most readers take a space in these names for the start of another.
    std::string stem = obj.stem().string();
    std::ranges::replace(stem, ' ', '_');
    return obj.parent_path() / (stem + ending);
}

/// A picture that materials share is written once, and named after its first use.
std::map<const Bitmap8*, std::filesystem::path> maps_beside_obj(const TessellatedMesh& mesh,
                                                                const std::filesystem::path& obj) {
    std::map<const Bitmap8*, std::filesystem::path> paths;
    for (std::size_t i = 0; i < mesh.materials.size(); ++i) {
        paths.emplace(mesh.materials[i].normal.get(), beside_obj(obj, fmt::format("_normal{}.png", i)));
        paths.emplace(mesh.materials[i].albedo.get(), beside_obj(obj, fmt::format("_albedo{}.png", i)));
    }
    paths.erase(nullptr);
    return paths;
}

}  // namespace

std::vector<std::filesystem::path> obj_files(const TessellatedMesh& mesh, const std::filesystem::path& path) {
    std::vector files{path, beside_obj(path, ".mtl")};
    for (const auto& [picture, map_path] : maps_beside_obj(mesh, path)) files.push_back(map_path);
    std::sort(files.begin() + 2, files.end());
    return files;
}

void write_obj(const TessellatedMesh& mesh, const std::filesystem::path& path) {
    const std::filesystem::path library_path = beside_obj(path, ".mtl");
    OutputFile geometry = value_or_fail(OutputFile::create(path));
    OutputFile library = value_or_fail(OutputFile::create(library_path));
    std::vector<OutputFile> files;
    write_geometry(mesh, library_path.filename().string(), geometry);

    const auto map_paths = maps_beside_obj(mesh, path);
    for (const auto& [picture, map_path] : map_paths) {
        files.push_back(value_or_fail(OutputFile::create(map_path)));
        const Bytes png = png_of(*picture);
        value_or_fail(files.back().write(std::as_bytes(std::span(png))));
        value_or_fail(append_mark(files.back()));
        value_or_fail(files.back().finish());
    }

    Lines lines(library);
    const auto add_map = [&](const char* keyword, const SharedBitmap& picture) {
        if (!picture.empty()) lines.add("{} {}\n", keyword, map_paths.at(picture.get()).filename().string());
    };
    for (std::size_t i = 0; i < mesh.materials.size(); ++i) {
        const ModelMaterial& material = mesh.materials[i];
        lines.add("newmtl material{}\nKd {} {} {}\nPr {}\n", i, material.color.r, material.color.g,
                  material.color.b, material.roughness);
        add_map("norm", material.normal);
        add_map("map_Kd", material.albedo);
        if (material.alpha_cutoff > 0) add_map("map_d", material.albedo);
    }
    lines.flush();
    value_or_fail(append_mark(library));
    files.push_back(std::move(library));
    files.push_back(std::move(geometry));
    for (OutputFile& file : files) value_or_fail(file.finish());
    for (OutputFile& file : files) value_or_fail(file.commit());
}

}  // namespace talus::model_files
