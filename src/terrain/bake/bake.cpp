#include "talus/bake.hpp"

#include "core/jobs.hpp"
#include "talus/output_file.hpp"
#include "terrain/bake/pyramid.hpp"
#include "terrain/bake/refinement.hpp"
#include "terrain/bake/void_fill.hpp"
#include "terrain/bake/world_copy.hpp"
#include "terrain/bake/world_rows.hpp"
#include "terrain/format/readers.hpp"

namespace talus {
namespace {

using BandReader = std::function<void(int first_row, FlaggedRows& band)>;

/// Reads each band on this thread while other threads build from the one before.
void feed(const Jobs& jobs, const BandReader& read, const Rows& rows, const ProgressCallback& progress,
          PyramidBuilder& pyramid) {
    FlaggedRows reading;
    FlaggedRows building;
    Task build(jobs, JobKind::computing);  // If reading throws, its destructor waits.
    for (int row = 0; row < rows.size.y; row += rows.band_rows()) {
        report_progress(progress, Progress::Stage::building, static_cast<double>(row) / rows.size.y);
        read(row, reading);
        build.wait();
        std::swap(reading, building);
        const auto add_band = [&] { pyramid.add_rows(building.codes, building.flags); };
        // The last has nothing to overlap with, so a small map starts no thread for it.
        row + rows.band_rows() < rows.size.y ? build.start(add_band) : add_band();
    }
}

/// `index` lacks its summaries, and its counts may grow until the last band is read.
Baked write_bands(const BandReader& read, const Rows& rows, WorldIndex& index,
                  const AttachmentSource* appearance, const AttachmentSource* decals,
                  const BakeSettings& settings, WriteAt write_at) {
    const TileLayout layout(rows.size);
    const Jobs jobs(settings.run_job);
    WorldWriter writer(jobs, layout, std::move(write_at), index.georeference, appearance, decals,
                       settings.provenance);
    const double spacing_steps = std::min(index.shape.spacing_m.x, index.shape.spacing_m.y) / index.step_m;
    PyramidBuilder pyramid(jobs, layout, rows.band_rows(), spacing_steps, writer);
    feed(jobs, read, rows, settings.progress, pyramid);

    index.summaries = pyramid.summaries();
    index.origin_m = settings.origin_m;
    // A sample can be counted twice, if it was filled and then made a void again.
    index.filled_count =
        std::min<std::uint64_t>(index.filled_count, index.shape.sample_count() - index.hole_count);
    writer.finish(index);
    return {index.hole_count + index.filled_count, index.hole_count, index.filled_count};
}

Baked write_from_heights(HeightSource& source, const BakeSettings& settings, WriteAt write_at) {
    const SourceInfo info = source.info();
    const Rows given = rows_of(source);
    const Refinement refinement(info, given, settings.progress);
    const Rows refined{given.size, [&](int first_row, std::span<std::int32_t> codes) {
                           given.read(first_row, codes);
                           refinement.apply(codes);
                       }};
    VoidFiller filler(refined, settings.progress, info.voids, info.coverage);
    WorldIndex index{.shape = info.shape,
                     .offset_m = refinement.offset_m(),
                     .step_m = refinement.step_m(),
                     .filled_count = std::min<std::uint64_t>(info.filled_count, info.shape.sample_count()),
                     .georeference = info.georeference};
    const BandReader read = [&](int first_row, FlaggedRows& band) {
        filler.read(first_row, band);
        index.hole_count += std::ranges::count(band.flags, std::uint8_t{hole_flag | filled_flag});
        index.filled_count += std::ranges::count(band.flags, filled_flag);
    };
    return write_bands(read, given, index, settings.appearance ? settings.appearance->data().get() : nullptr,
                       nullptr, settings, std::move(write_at));
}

/// It takes the samples as they are stored: `read_rows` would give a void for the ground under a hole.
Baked write_from_world(HeightSource& source, const BakeSettings& settings, WriteAt write_at) {
    const WorldData& given = *source.world();
    const World world(
        given.with(settings.appearance.value_or(Appearance(given.appearance().source()))).world);
    const WorldInfo& info = world.info();
    WorldIndex index{.shape = source.info().shape,
                     .offset_m = info.offset_m,
                     .step_m = info.step_m,
                     .hole_count = info.hole_count,
                     .filled_count = info.filled_count,
                     .georeference = info.georeference,
                     .has_edits = info.has_edits};
    const Rows rows = rows_of(source);
    WorldRows stored(world);
    const BandReader read = [&](int first_row, FlaggedRows& band) {
        band.codes.clear();
        band.flags.clear();
        band.codes.reserve(rows.band_samples(first_row));
        for (int z = first_row; band.codes.size() < rows.band_samples(first_row); ++z) {
            const WorldRows::Row row = stored.row(z);
            band.codes.insert(band.codes.end(), row.codes.begin(), row.codes.end());
            if (info.void_count == 0) continue;
            for (const SampleFlags flags : row.flags)
                band.flags.push_back(flags_of(flags.is_hole, flags.is_filled));
        }
    };
    const DecalAttachments decals(world.data());
    return write_bands(read, rows, index, world.appearance().data().get(), &decals, settings,
                       std::move(write_at));
}

Baked write_world(HeightSource& source, const BakeSettings& settings, WriteAt write_at) {
    check_origin(settings.origin_m);
    return (source.world() ? write_from_world : write_from_heights)(source, settings, std::move(write_at));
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
        BakeSettings own = settings;
        if (!own.run_job) own.run_job = world_settings.run_job;
        write_world(source, own, [&](std::uint64_t offset_bytes, std::span<const std::byte> bytes) {
            file.resize(std::max<std::size_t>(file.size(), offset_bytes + bytes.size()));
            std::ranges::copy(bytes, std::span(file).subspan(offset_bytes).begin());
        });
        report_progress(settings.progress, Progress::Stage::building, 1);
        const auto reader = std::make_shared<MemoryReader>("the world in memory", std::move(file));
        return value_or_fail(World::open(reader, world_settings));
    });
}

}  // namespace talus
