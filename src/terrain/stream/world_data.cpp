#include "terrain/stream/world_data.hpp"

#include <cmath>

#include "core/failure.hpp"
#include "shared/surface.hlsli"

namespace talus {
namespace {

/// A file's counts may include samples that it does not flag, so edits could take them out of range.
void add_to_counts(WorldInfo& info, std::int64_t holes, std::int64_t filled) {
    const auto add = [](std::uint64_t count, std::int64_t added, std::uint64_t most) {
        return std::min<std::uint64_t>(std::max<std::int64_t>(static_cast<std::int64_t>(count) + added, 0),
                                       most);
    };
    info.hole_count = add(info.hole_count, holes, info.shape.sample_count());
    info.filled_count = add(info.filled_count, filled, info.shape.sample_count() - info.hole_count);
    info.void_count = info.hole_count + info.filled_count;
    info.voids = info.hole_count > 0 ? Voids::hole : Voids::fill;
}

}  // namespace

void check_origin(glm::dvec3 origin_m) {
    // NaN differs from its clamped self too.
    if (glm::clamp(origin_m, -max_origin_m, max_origin_m) != origin_m)
        fail("an origin of {},{},{} is out of range; give one within {:g} m of zero", origin_m.x, origin_m.y,
             origin_m.z, max_origin_m);
}

WorldData::Shared::Shared(std::shared_ptr<const WorldFile> file,
                          std::shared_ptr<const AttachmentSource> attachments, WorldSettings given)
    : source(std::move(file)),
      appearance(std::move(attachments), source->index().shape),
      settings(std::move(given)),
      no_edits(std::make_shared<Overlay>(source->layout())),
      jobs(settings.run_job, with_concurrency(source->hints()).concurrent_reads),
      store(*source, info, appearance, settings.cache_bytes),
      loader(store, source->hints(), jobs) {
    const WorldIndex& index = source->index();
    info = {.shape = index.shape,
            .origin_m = settings.origin_m.value_or(index.origin_m),
            .min_m = index.offset_m + index.step_m * index.summaries.back().low,
            .max_m = index.offset_m + index.step_m * index.summaries.back().high,
            .offset_m = index.offset_m,
            .step_m = index.step_m,
            .format_version = source->format_version(),
            .has_edits = index.has_edits,
            .georeference = index.georeference,
            .level_count = source->layout().level_count(),
            .tile_count = source->layout().tile_count()};
    check_origin(info.origin_m);
    add_to_counts(info, static_cast<std::int64_t>(index.hole_count),
                  static_cast<std::int64_t>(index.filled_count));
    appearance.set_paint({.hidden = source->hidden_paint(), .may_have_strays = info.format_version == 1});
}

WorldData::WorldData(std::shared_ptr<const WorldFile> source,
                     std::shared_ptr<const AttachmentSource> appearance, WorldSettings settings)
    : shared_(make_shared_at_home<Shared>(std::move(source), std::move(appearance), std::move(settings))),
      summaries_(shared_->source->index().summaries),
      layout_(shared_->source->layout()),
      edits_(shared_->no_edits),
      info_(shared_->info) {}

WorldData::Shared& WorldData::at_home() const {
    if (!shared_->home.is_here()) fail("this world was opened before a fork; open it again in this process");
    return *shared_;
}

std::shared_ptr<WorldData> WorldData::with_cache(std::size_t cache_bytes) const {
    WorldSettings settings = at_home().settings;
    settings.cache_bytes = cache_bytes;
    const WorldData apart(shared_->source, appearance().source(), std::move(settings));
    apart.shared_->appearance.set_paint(appearance().paint());
    return apart.with(edits_);
}

std::shared_ptr<WorldData> WorldData::with(std::shared_ptr<const Overlay> edits) const {
    const auto edited = std::make_shared<WorldData>(*this);
    edited->edits_ = std::move(edits);
    WorldInfo& info = edited->info_;
    info.min_m = height_m(edited->summary(layout_.root()).low);
    info.max_m = height_m(edited->summary(layout_.root()).high);
    info.has_edits = first_info().has_edits || edited->edits_->has_edits;
    info.hole_count = first_info().hole_count;
    info.filled_count = first_info().filled_count;
    add_to_counts(info, edited->edits_->added_holes, edited->edits_->added_filled);
    return edited;
}

TilePointer WorldData::tile(TileId id) const {
    const TilePointer cached = find(id);
    return cached ? cached : load_now({&id, 1}).front();
}

TilePointer WorldData::stored_tile(TileId id) const {
    const TilePointer cached = store().find(id, *shared_->no_edits);
    return cached ? cached : shared_->loader.load_now({&id, 1}, shared_->no_edits).front();
}

void WorldData::read_heights(TileKey key, HeightTile& tile) const {
    source().decode_heights(key, source().fetch(source().range_of(key, file_format::heights_channel)), tile);
    if (edits_->tile(key).heights > 0) paste_edits(*edits_, key, tile);
}

Region WorldData::region_of(GridRect samples) const {
    const GridRect own = samples.within(layout_.samples(0));
    const glm::dvec2 corner_m(info_.origin_m.x, info_.origin_m.z);
    return {corner_m + glm::dvec2(own.first) * info_.shape.spacing_m,
            corner_m + glm::dvec2(own.end - 1) * info_.shape.spacing_m};
}

glm::ivec2 WorldData::cell_at(glm::dvec2 position_m, int level) const {
    return glm::min(glm::ivec2(position_m / info_.shape.spacing_m), layout_.last_sample() - 1) >> level;
}

TileKey WorldData::tile_at(glm::dvec2 position_m, int level) const {
    return {level, cell_at(position_m, level) / shader::tile_cells};
}

glm::dvec2 WorldData::within_cell(glm::dvec2 position_m, int level) const {
    const glm::ivec2 cell = cell_at(position_m, level);
    const glm::dvec2 first = cell << level;
    const glm::dvec2 last = glm::min((cell + 1) << level, layout_.last_sample());
    return (position_m / info_.shape.spacing_m - first) / (last - first);
}

double WorldData::height_m(const SampleTile& tile, int level, glm::dvec2 position_m) const {
    const glm::dvec2 weight = within_cell(position_m, level);
    const glm::dvec4 corners = shader::cell_corners(tile, cell_at(position_m, level) % shader::tile_cells);
    return height_m(std::lerp(std::lerp(corners[0], corners[1], weight.x),
                              std::lerp(corners[2], corners[3], weight.x), weight.y));
}

}  // namespace talus
