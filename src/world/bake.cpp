#include "talus/bake.hpp"

#include <future>

#include "talus/output_file.hpp"
#include "world/pyramid.hpp"
#include "world/readers.hpp"
#include "world/refinement.hpp"
#include "world/void_fill.hpp"
#include "world/world_copy.hpp"

namespace talus {
namespace {

/// Reads each band on this thread while other threads build from the one before.
void feed(VoidFiller& filler, const Rows& rows, Voids voids, const ProgressCallback& progress,
          PyramidBuilder& pyramid) {
    struct FilledRows {
        std::vector<std::int32_t> codes;
        std::vector<std::uint8_t> voids;
    };
    FilledRows reading;
    FilledRows building;
    std::future<void> built;  // If reading throws, its destructor waits.
    for (int row = 0; row < rows.size.y; row += rows.band_rows()) {
        report_progress(progress, Progress::Stage::building, static_cast<double>(row) / rows.size.y);
        reading.codes.resize(rows.band_samples(row));
        reading.voids.assign(voids == Voids::hole ? reading.codes.size() : 0, 0);
        filler.read(row, reading.codes, reading.voids);
        if (built.valid()) built.get();
        std::swap(reading, building);
        const bool is_last = row + rows.band_rows() >= rows.size.y;
        built = std::async(is_last ? std::launch::deferred : std::launch::async,
                           [&] { pyramid.add_rows(building.codes, building.voids); });
    }
    built.get();
}

Baked write_world(HeightSource& source, const BakeSettings& settings, WriteAt write_at) {
    check_origin(settings.origin_m);
    const SourceInfo info = source.info();
    const Rows given = rows_of(source);
    const Refinement refinement(info, given, settings.progress);
    const Rows refined{given.size, [&](int first_row, std::span<std::int32_t> codes) {
                           given.read(first_row, codes);
                           refinement.apply(codes);
                       }};
    VoidFiller filler(refined, settings.progress);

    const TileLayout layout(given.size);
    std::optional<MarkAttachments> marks;
    if (const WorldData* world = source.world()) marks.emplace(*world);
    WorldWriter writer(layout, std::move(write_at), info.georeference,
                       settings.appearance ? settings.appearance->data().get() : nullptr,
                       marks ? &*marks : nullptr, settings.provenance);
    const double spacing_codes =
        std::min(info.shape.spacing_m.x, info.shape.spacing_m.y) / refinement.step_m();
    PyramidBuilder pyramid(layout, given.band_rows(), spacing_codes, writer);
    feed(filler, given, info.voids, settings.progress, pyramid);

    // A sample can be counted twice, if it was filled and then made a void again.
    const std::uint64_t void_count =
        std::min<std::uint64_t>(filler.void_count() + info.filled_count, info.shape.sample_count() - 1);
    writer.finish({.shape = info.shape,
                   .offset_m = refinement.offset_m(),
                   .step_m = refinement.step_m(),
                   .void_count = void_count,
                   .summaries = pyramid.summaries(),
                   .origin_m = settings.origin_m,
                   .voids = filler.void_count() > 0 && info.voids == Voids::hole ? Voids::hole : Voids::fill,
                   .has_edits = source.world() != nullptr && source.world()->info().has_edits});
    return {void_count};
}

}  // namespace

Result<Baked> bake(HeightSource& source, const std::filesystem::path& path, const BakeSettings& settings) {
    return guarded([&] {
        value_or_fail(validate(source.info().shape));
        OutputFile file = value_or_fail(OutputFile::create(path));
        const Baked baked = write_world(source, settings, write_to(file));
        value_or_fail(file.finish());
        report_progress(settings.progress, Progress::Stage::building, 1);
        value_or_fail(file.commit());
        return baked;
    });
}

Result<World> build_world(HeightSource& source, const WorldSettings& world_settings,
                          const BakeSettings& settings) {
    return guarded([&] {
        value_or_fail(validate_for_memory(source.info().shape));
        std::vector<std::byte> file;
        write_world(source, settings, [&](std::uint64_t offset_bytes, std::span<const std::byte> bytes) {
            file.resize(std::max<std::size_t>(file.size(), offset_bytes + bytes.size()));
            std::ranges::copy(bytes, std::span(file).subspan(offset_bytes).begin());
        });
        report_progress(settings.progress, Progress::Stage::building, 1);
        return value_or_fail(
            World::open(memory_reader("the world in memory", std::move(file)), world_settings));
    });
}

}  // namespace talus
