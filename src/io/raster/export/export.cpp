#include "talus/export.hpp"

#include <set>

#include "core/failure.hpp"
#include "io/raster/export/area.hpp"
#include "io/raster/export/picture/editors.hpp"
#include "io/raster/export/picture/hole_mask.hpp"
#include "io/raster/export/picture/maps.hpp"
#include "talus/file_mark.hpp"

namespace talus {
namespace exports {
namespace {

void check_mesh_settings(const ExportSettings& settings) {
    if (settings.size) fail("a mesh has no --size; give --max-error to choose its detail");
    if (settings.map != MapKind::height) fail("--map makes a picture; end the output in .png, .tif or .exr");
    if (settings.editor) fail("--for makes a heightmap; leave it out for a mesh, or end the output in .raw");
    if (settings.range || settings.fit_range) fail("a mesh is in metres and has no --range; leave it out");
    const double error_m = settings.max_error_m.value_or(min_mesh_error_m);
    if (std::isnan(error_m) || error_m < min_mesh_error_m || error_m > max_mesh_error_m)
        fail("--max-error cannot be {}; give {:g} to {:g} m", error_m, min_mesh_error_m, max_mesh_error_m);
}

void check_picture_settings(const ExportSettings& settings, FileKind kind) {
    if (settings.max_error_m)
        fail("--max-error is for a mesh; leave it out, or end the output in .glb, .gltf or .obj");
    if (const auto& size = settings.size;
        size && (std::min(size->x, size->y) < 2 || std::max(size->x, size->y) > max_side_samples))
        fail("--size cannot be {}x{}; give 2 to {} samples a side", size->x, size->y, max_side_samples);
    if (is_raw(kind) && map_of(settings.map).channels > 1)
        fail("a RAW file has one channel, too few for this map; end the output in .png, .tif or .exr");
    if (settings.map != MapKind::height && (settings.range || settings.fit_range))
        fail("--range is for heights; leave it out for this map");
    if (const auto& range = settings.range;
        range && (!std::isfinite(range->high_m - range->low_m) || range->high_m <= range->low_m))
        fail("--range cannot be {},{}; give two heights, the lower first", range->low_m, range->high_m);
    if (settings.editor) check_for_editor(*settings.editor, settings, kind);
}

FileKind checked_kind(const ExportSettings& settings, const std::filesystem::path& path) {
    const FileKind kind = kind_of(path);
    if (settings.region) {
        const glm::dvec2 span_m = settings.region->to_m - settings.region->from_m;
        if (!std::isnormal(span_m.x) || !std::isnormal(span_m.y))
            fail("the region has no area; give two opposite corners, as X0,Z0,X1,Z1");
    }
    if (kind == FileKind::mesh) {
        check_mesh_settings(settings);
    } else {
        check_picture_settings(settings, kind);
    }
    return kind;
}

void remove_side_files(const std::filesystem::path& path, std::vector<std::string>& notes) {
    std::error_code error;
    if (!is_regular_file(path, error)) return;
    for (const std::filesystem::path& side_file : files_removed_by_export(path))
        if (is_regular_file(side_file, error) && !std::filesystem::remove(side_file, error))
            notes.push_back(
                fmt::format("cannot remove '{}', which describes an older file: {}; remove it before GDAL "
                            "reads the new one",
                            side_file.string(), error.message()));
}

/// A RAW file then gets its mark. The heights are written by then, so a failure of that is only worth a note.
void commit_with_mark(OutputFile& file, const std::filesystem::path& path, std::vector<std::string>& notes) {
    const bool is_stream = file.temporary_path().empty();
    value_or_fail(file.commit());
    if (is_stream || !is_raw(kind_of(path))) return;
    if (const Result<> marked = write_mark_beside(path); !marked)
        notes.push_back(fmt::format("'{}' has no mark, so replacing it will take --overwrite: {}",
                                    path.string(), marked.error().message));
}

}  // namespace
}  // namespace exports

Result<> validate(const ExportSettings& settings, const std::filesystem::path& path) {
    return guarded([&] { exports::checked_kind(settings, path); });
}

std::vector<std::filesystem::path> export_files(const World& world, const std::filesystem::path& path,
                                                const ExportSettings& settings) {
    std::vector<std::filesystem::path> files{path};
    while (settings.map == MapKind::splat && 4 * files.size() < world.appearance_info().layers.size())
        files.push_back(path.parent_path() / fmt::format("{}_{}{}", path.stem().string(), files.size() + 1,
                                                         path.extension().string()));
    if (std::filesystem::path mask = exports::hole_mask_path(world.info(), path, settings); !mask.empty())
        files.push_back(std::move(mask));
    return files;
}

std::vector<std::filesystem::path> files_removed_by_export(const std::filesystem::path& picture) {
    // A link is written through, and the file can be opened by either name.
    std::error_code ignored;
    const std::filesystem::path target =
        is_symlink(picture, ignored) ? OutputFile::target_of(picture).value_or(picture) : picture;
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& name : std::set{picture, target})
        for (const char* extension : {".aux.xml", ".ovr", ".OVR", ".msk", ".MSK"})
            files.emplace_back(name.string() + extension);
    return files;
}

Result<Exported> export_world(const World& world, const std::filesystem::path& path,
                              const ExportSettings& settings) {
    return guarded([&] {
        using namespace exports;
        const FileKind kind = checked_kind(settings, path);
        Exported exported;
        const Area area = area_of(world.info(), settings.region, exported.notes);
        if (const AppearanceInfo& look = world.appearance_info();
            settings.map < MapKind::ao && (look.lowest_rise_m != 0 || look.highest_rise_m != 0))
            exported.notes.emplace_back(
                "the world's detail displacement is left out; only its samples are exported");
        const std::vector<std::filesystem::path> paths = export_files(world, path, settings);
        const auto count = static_cast<int>(paths.size());
        std::vector<OutputFile> files;
        for (int part = 0; part < count; ++part) {
            const Job job{world, paths[part], settings, area, part};
            exported.corner_m = job.corner_m();
            OutputFile& file = files.emplace_back(value_or_fail(OutputFile::create(job.path)));
            const bool is_mask = part > 0 && settings.map == MapKind::height;
            if (is_mask)
                write_hole_mask(job, file, exported);
            else if (kind == FileKind::mesh)
                write_mesh(job, file, exported);
            else
                write_picture(job, kind, file, exported);
            job.check_stop();
            if (is_mask || (kind != FileKind::mesh && !is_raw(kind))) value_or_fail(append_mark(file));
            value_or_fail(file.finish());
            job.report(Progress::Stage::building, 1);
        }
        for (int part = 0; part < count; ++part) {
            commit_with_mark(files[part], paths[part], exported.notes);
            if (kind != FileKind::mesh) remove_side_files(paths[part], exported.notes);
        }
        return exported;
    });
}

}  // namespace talus
