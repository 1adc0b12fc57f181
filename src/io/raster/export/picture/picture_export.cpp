#include <algorithm>

#include "core/failure.hpp"
#include "io/raster/export/area.hpp"
#include "io/raster/export/picture/editors.hpp"
#include "io/raster/export/picture/maps.hpp"
#include "io/raster/export/picture/picture_writer.hpp"
#include "io/raster/export/surface_rows.hpp"

namespace talus::exports {
namespace {

/// Of the values written.
struct Tally {
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();
    double rounding = 0;
    std::uint64_t no_data_count = 0;
};

/// A world with no georeference is placed in its own metres, so that the file at least keeps its spacing.
Georeference place_of_picture(const Job& job, glm::ivec2 size) {
    const WorldInfo& info = job.world.info();
    const glm::dvec2 northwards(1, -1);
    Georeference place = info.georeference.value_or(Georeference{
        "", glm::dvec2(info.origin_m.x, info.origin_m.z) * northwards, info.shape.spacing_m * northwards});
    place.first_sample += place.step * glm::dvec2(job.area.first);
    place.step *= glm::dvec2(job.area.cells()) / glm::dvec2(size - 1);
    return place;
}

std::unique_ptr<PictureWriter> picture_writer(FileKind kind, OutputFile& file, const PictureLayout& layout) {
    if (kind == FileKind::geotiff) return geotiff_writer(file, layout);
    if (kind == FileKind::png) return png_writer(file, layout);
    return kind == FileKind::exr ? exr_writer(file, layout) : raw_writer(file, layout);
}

Tally write_rows(const Job& job, MapRows& rows, const PictureLayout& layout, PictureWriter& writer) {
    const SampleCoding& coding = layout.coding;
    std::vector<double> values(static_cast<std::size_t>(layout.size.x) * layout.channels);
    std::vector<float> stored(values.size());
    Tally tally;
    for (int row = 0; row < layout.size.y; ++row) {
        job.report(Progress::Stage::building, static_cast<double>(row) / layout.size.y);
        rows.fill(row, values);
        tally.no_data_count +=
            std::ranges::count_if(values, [](double value) { return std::isnan(value); }) / layout.channels;
        for (std::size_t i = 0; i < values.size(); ++i) {
            stored[i] = coding.stored(values[i]);
            // Each of these keeps its first argument against a NaN.
            tally.min = std::min(tally.min, values[i]);
            tally.max = std::max(tally.max, values[i]);
            tally.rounding =
                std::max(tally.rounding, std::abs(coding.offset + coding.step * stored[i] - values[i]));
        }
        writer.write_row(row, stored);
    }
    if (tally.min > tally.max)
        fail("every sample of the picture is in a hole or a void; choose another region or size");
    writer.finish();
    return tally;
}

void note_voids(const Job& job, FileKind kind, const ChosenCoding& chosen, std::uint64_t no_data_count,
                std::vector<std::string>& notes) {
    const WorldInfo& info = job.world.info();
    const LeftOut left_out = left_out_of(job, kind);
    const auto& [coding, voids] = chosen;
    if (no_data_count > 0 && coding.no_data) {
        const bool has_filled = left_out.filled && voids.filled > 0;
        const char* places = voids.holes > 0 ? "holes and filled voids" : "filled voids";
        notes.push_back(fmt::format(
            "{} samples in {} are {}{}", no_data_count, has_filled ? places : "holes",
            coding.is_float() ? "NaN"
                              : fmt::format("code {}, which the file marks as no-data", *coding.no_data),
            has_filled ? "; --keep-filled writes the filled ground" : ""));
    }
    if (job.settings.keep_filled || job.settings.map != MapKind::height) return;
    if (!left_out.filled && voids.filled > 0)
        notes.push_back(
            fmt::format("{} of the map's samples were voids; they keep their made-up heights, as this file "
                        "has no no-data",
                        voids.filled));
    if (info.format_version == 1 && info.filled_count > 0)
        notes.push_back(
            fmt::format("a world of format 1 cannot tell which {} samples were voids, so their made-up "
                        "heights are written; bake it again from its source",
                        info.filled_count));
}

/// What makes the file's no-data again what it is in the world.
std::string voids_flag(const Job& job, FileKind kind, VoidCounts voids) {
    if (voids.holes == 0) return " --voids fill";
    // An import tells the two kinds apart as the first one did, but it would fill a hole that an edit has
    // cut.
    const bool has_both = voids.filled > 0 && left_out_of(job, kind).filled;
    return has_both && !job.world.info().has_edits ? "" : " --voids hole";
}

/// `voids` is nothing if no sample is no-data.
std::string import_flags(FileKind kind, const PictureLayout& layout, const GridShape& shape,
                         glm::dvec3 corner_m, const std::optional<std::string>& voids) {
    const SampleCoding& coding = layout.coding;
    std::string flags = fmt::format("--spacing {},{}", shape.spacing_m.x, shape.spacing_m.y);
    if (kind != FileKind::geotiff)
        flags += fmt::format(" --height-range={},{}", coding.range().low_m, coding.range().high_m);
    if (is_raw(kind)) flags += fmt::format(" --raw-size {}x{}", shape.width, shape.height);
    if (layout.south_first) flags += " --flip-rows";
    if (voids && coding.no_data) {
        if (!coding.is_float() && kind != FileKind::geotiff)
            flags += fmt::format(" --nodata {}", *coding.no_data);
        flags += *voids;
    }
    if (corner_m != glm::dvec3(0))
        flags += fmt::format(" --origin={},{},{}", corner_m.x, corner_m.y, corner_m.z);
    return flags;
}

}  // namespace

void write_picture(const Job& job, FileKind kind, OutputFile& file, Exported& exported) {
    const ExportSettings& settings = job.settings;
    const Map map = map_of(settings.map);
    glm::ivec2 size = settings.size.value_or(job.area.size);
    if (settings.editor && !settings.size)
        size = size_for_editor(*settings.editor, settings.map, size, exported.notes);
    const ChosenCoding chosen = choose_coding(job, kind, size);
    const PictureLayout layout{.name = job.path.string(),
                               .size = size,
                               .channels = map.channels,
                               .coding = chosen.coding,
                               .unit = map.unit,
                               .place = place_of_picture(job, size),
                               .south_first = settings.editor == Editor::unity && is_raw(kind),
                               .check_stop = [&] { job.check_stop(); }};
    const Tally tally =
        write_rows(job, *map_rows(job, kind, size), layout, *picture_writer(kind, file, layout));

    exported.shape = job.shape(size);
    exported.min = job.part == 0 ? tally.min : std::min(exported.min, tally.min);
    exported.max = job.part == 0 ? tally.max : std::max(exported.max, tally.max);
    note_voids(job, kind, chosen, tally.no_data_count, exported.notes);
    ExportedPicture& picture = exported.picture.emplace();
    if (layout.coding.is_scaled()) picture.range = layout.coding.range();
    if (settings.map != MapKind::height) return;
    // Less than this is the arithmetic's own.
    constexpr double least_rounding_m = 1e-9;
    picture.rounding_m = tally.rounding < least_rounding_m ? 0 : tally.rounding;
    const glm::dvec3 corner_m(job.corner_m().x, job.world.info().origin_m.y, job.corner_m().y);
    picture.import_flags = import_flags(
        kind, layout, exported.shape, corner_m,
        tally.no_data_count > 0 ? std::optional(voids_flag(job, kind, chosen.voids)) : std::nullopt);
    if (settings.editor)
        picture.editor_fields =
            editor_fields(*settings.editor, exported.shape, layout.coding, corner_m, exported.notes);
}

}  // namespace talus::exports
