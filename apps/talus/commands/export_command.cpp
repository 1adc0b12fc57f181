#include <fmt/core.h>

#include "commands/commands.hpp"
#include "errors.hpp"
#include "files/output_guard.hpp"
#include "inputs/inputs.hpp"
#include "terminal/console.hpp"
#include "terminal/supervision.hpp"

namespace talus::tool {

#ifdef TALUS_WITH_GDAL
namespace {

void print_picture(const ExportedPicture& picture) {
    if (picture.range) print_line("range    {:.12g},{:.12g}", picture.range->low_m, picture.range->high_m);
    if (picture.import_flags.empty()) return;
    print_result(picture.rounding_m > 0 ? fmt::format("rounding {:.2g} m at most", picture.rounding_m)
                                        : "rounding none");
    print_result("import   " + picture.import_flags);
    if (!picture.editor_fields.empty()) print_result("\nIn the editor:");
    for (const auto& [name, text] : picture.editor_fields) print_line("  {:24}{}", name, text);
}

void print_export(const Exported& exported, MapKind map) {
    const GridShape& shape = exported.shape;
    const glm::dvec2 far_m = exported.corner_m + shape.extent_m();
    print_line("samples  {} x {}", shape.width, shape.height);
    print_line("spacing  {:.6g} x {:.6g} m", shape.spacing_m.x, shape.spacing_m.y);
    print_line("region   {:.10g},{:.10g},{:.10g},{:.10g}", exported.corner_m.x, exported.corner_m.y, far_m.x,
               far_m.y);
    if (map == MapKind::height) print_line("heights  {:.3f} to {:.3f} m", exported.min, exported.max);
    if (map == MapKind::slope) print_line("slopes   {:.2f} to {:.2f} degrees", exported.min, exported.max);
    if (map == MapKind::ao) print_line("sky      {:.3f} to {:.3f} of its light", exported.min, exported.max);
    if (exported.picture) print_picture(*exported.picture);
    if (const auto& mesh = exported.mesh)
        print_line("mesh     {} triangles and {} vertices, within {:g} m", mesh->triangle_count,
                   mesh->vertex_count, mesh->max_error_m);
    for (const std::string& note : exported.notes) print_message("note", note);
}

void print_channels(const std::vector<std::filesystem::path>& files, const std::vector<LayerInfo>& layers) {
    for (std::size_t index = 0; index < layers.size(); ++index)
        print_line("{:9}{} {}: {}", index == 0 ? "layers" : "", files[index / 4].string(), "RGBA"[index % 4],
                   layers[index].name.empty() ? std::to_string(index) : layers[index].name);
}

Exported supervised_export(const World& world, const Options& options) {
    Supervision supervision("exporting");
    ExportSettings settings = options.exporting;
    settings.progress = supervision.callback();
    return take(export_world(world, options.output, settings));
}

}  // namespace

void run_export(const Options& options) {
    if (shows_model(options.scene)) {
        run_model_export(options);
        return;
    }
    take<UsageError>(validate(options.exporting, options.output));
    check_output_names(options, {{options.output}});
    const LoadedWorld loaded = load_world(options);
    const std::vector<std::filesystem::path> files =
        export_files(loaded.world, options.output, options.exporting);
    check_outputs(options, loaded, with_side_files(files));
    for (const std::filesystem::path& file : files)
        check_removals(options, loaded, files_removed_by_export(file));
    print_export(supervised_export(loaded.world, options), options.exporting.map);
    if (options.exporting.map == MapKind::splat) print_channels(files, loaded.world.appearance_info().layers);
    loaded.print_notes();
}
#else
void run_export(const Options& /*options*/) {
    throw std::runtime_error("this build has no GDAL or OpenEXR and exports nothing; use the release build");
}
#endif

}  // namespace talus::tool
