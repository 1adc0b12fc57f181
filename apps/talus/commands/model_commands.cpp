// What `info` and `export` do with a model.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "commands/commands.hpp"
#include "errors.hpp"
#include "files/output_guard.hpp"
#include "inputs/staging.hpp"
#include "reports/reports.hpp"
#include "talus/model_files.hpp"
#include "talus/studio.hpp"
#include "terminal/console.hpp"

namespace talus::tool {
namespace {

ReadModels read_subject(const Options& options) {
    ReadModels read = take(read_models(std::array{models_of(options.scene).front()}));
    read.notes.insert(read.notes.end(), options.notes.begin(), options.notes.end());
    return read;
}

void print_model(const ModelInfo& info) {
    print_line("triangles  {}", info.triangles);
    print_line("vertices   {}", info.vertices);
    print_line("open edges {}", info.open_edges);
    const glm::dvec3 size = info.high - info.low;
    print_line("size       {:.6g} x {:.6g} x {:.6g}", size.x, size.y, size.z);
    print_line("bounds     {:.6g},{:.6g},{:.6g} to {:.6g},{:.6g},{:.6g}", info.low.x, info.low.y, info.low.z,
               info.high.x, info.high.y, info.high.z);
    print_line("nodes      {}", info.nodes.size());
    for (std::size_t index = 0; index < info.animations.size(); ++index) {
        const auto& [name, duration_s] = info.animations[index];
        print_line("{:11}{}: {}, {:.3g} s", index == 0 ? "animations" : "", index,
                   name.empty() ? "unnamed" : on_one_line(name), duration_s);
    }
}

}  // namespace

void run_model_info(const Options& options) {
    const ReadModels read = read_subject(options);
    const ModelInfo& info = read.made.front().model.info();
    if (options.json) {
        print_result(info_json(info));
    } else {
        print_model(info);
    }
    for (const std::string& note : read.notes) print_message("note", note);
}

#ifdef TALUS_WITH_GDAL
namespace {

void check_model_export(const Options& options) {
    const ExportSettings& given = options.exporting;
    if (given.region || given.size || given.map != MapKind::height || given.editor || given.range ||
        given.fit_range || given.max_error_m || given.keep_filled)
        throw UsageError(
            "--region, --size, --map, --range, --for, --keep-filled and --max-error are for a terrain; give "
            "a model --factor");
    if (!is_model_file(options.output))
        fail<UsageError>("'{}' cannot hold a model; end its name in .glb, .gltf or .obj",
                         options.output.string());
    check_output_names(options, {{options.output}});
}

/// Enough to look round, in a file that other programs open with ease.
double suitable_factor(const ModelInfo& info) {
    constexpr double most_triangles = 500'000;
    // A factor of f makes about 1.5 f^2 triangles of one.
    const double fitting = std::sqrt(most_triangles / (1.5 * static_cast<double>(info.triangles)));
    return std::clamp(std::floor(fitting), 1.0, 8.0);
}

}  // namespace

void run_model_export(const Options& options) {
    check_model_export(options);
    const Scene& scene = options.scene;
    const ReadModels read = read_subject(options);
    const Bounds box = subject_bounds(read.made.front());
    Instance instance =
        take(place_models(std::array{models_of(scene).front()}, read.made, take(make_studio(box, false))))
            .front();
    Tessellation& tessellation = instance.tessellation;
    if (!scene.given.contains("factor")) tessellation.factors.fixed = suitable_factor(instance.model.info());

    const Camera camera = take<UsageError>(make_camera(view_of_subject(box, scene.camera), box));
    const bool needs_camera = tessellation.rule != MeshRule::fixed && tessellation.rule != MeshRule::texels;
    const TessellatedMesh mesh =
        take(tessellate(instance, scene.time_s, needs_camera ? std::optional(camera) : std::nullopt));
    check_outputs(options, {.files = read.files}, with_side_files(mesh_files(mesh, options.output)));
    take(write_mesh(mesh, options.output));

    std::size_t triangles = 0;
    std::size_t vertices = 0;
    for (const ModelPart& part : mesh.parts) {
        triangles += part.indices.size() / 3;
        vertices += part.positions.size();
    }
    if (triangles > max_model_triangles)
        print_message(
            "note",
            fmt::format(
                "this is for other programs: Talus reads up to {} triangles; lower --factor to read it back",
                max_model_triangles));
    print_line("mesh     {} triangles and {} vertices, by {}", triangles, vertices,
               tessellation.rule == MeshRule::fixed ? fmt::format("--factor {:g}", tessellation.factors.fixed)
                                                    : fmt::format("--lod {}", name_of(tessellation.rule)));
    for (const std::string& note : read.notes) print_message("note", note);
}
#endif

}  // namespace talus::tool
