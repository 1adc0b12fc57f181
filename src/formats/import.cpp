#include "talus/import.hpp"

#include "base/failure.hpp"
#include "formats/assumed_scale.hpp"
#include "formats/gdal_messages.hpp"
#include "formats/mosaic.hpp"
#include "formats/raster_rows.hpp"
#include "formats/void_markers.hpp"

namespace talus {
namespace {

/// What the settings or else the file say.
std::optional<glm::dvec2> known_spacing_m(const Raster& raster, const Placement& placement,
                                          const ImportSettings& settings) {
    if (settings.extent_m) return *settings.extent_m / glm::dvec2(raster.width() - 1, raster.height() - 1);
    return settings.spacing_m ? settings.spacing_m : placement.spacing_m();
}

class Heightmap final : public ImportSource {
public:
    Heightmap(Raster raster, const ImportSettings& settings, const ProgressCallback& progress)
        : raster_(std::move(raster)) {
        const Placement placement(raster_);
        const std::optional<glm::dvec2> spacing_m = known_spacing_m(raster_, placement, settings);
        const HeightCoding coding(raster_, settings);
        info_ = {{raster_.width(), raster_.height(), spacing_m.value_or(glm::dvec2(1))},
                 coding.code_scale().offset_m,
                 coding.code_scale().step_m};
        value_or_fail(validate(info_.shape));

        rows_ = std::make_unique<RasterRows>(raster_, placement, coding);
        const glm::ivec2 size(raster_.width(), raster_.height());
        // A picture, or a map that is stretched over a height range, uses its extreme codes for heights.
        if (!settings.no_data && !settings.height_range && (placement.is_placed() || !coding.is_exact()))
            markers_.emplace(coding, Rows{size, std::bind_front(&RasterRows::read, rows_.get())}, progress);

        if (placement.is_placed()) {
            note_assumed_units(raster_, placement, settings, notes_);
        } else {
            assume_scale(raster_, {size, std::bind_front(&Heightmap::read, this)},
                         {spacing_m, settings.height_range.has_value()}, progress, info_, notes_);
        }
    }

    const std::string& name() const { return raster_.name(); }
    SourceInfo info() const override { return info_; }

    Result<> read_rows(int first_row, std::span<std::int32_t> codes) override {
        return guarded([&] { read(first_row, codes); });
    }

    std::vector<std::string> notes() const override {
        std::vector<std::string> notes = notes_;
        if (markers_ && markers_->void_count() > 0)
            notes.insert(
                notes.begin(),
                fmt::format("'{}' has {} samples of an undeclared no-data value; taking them as voids "
                            "(--nodata nan keeps them)",
                            name(), markers_->void_count()));
        return notes;
    }

private:
    void read(int first_row, std::span<std::int32_t> codes) {
        const std::size_t width = info_.shape.width;
        if (first_row < 0 || codes.size() % width != 0 ||
            std::cmp_greater(first_row + codes.size() / width, info_.shape.height))
            fail("'{}' has no {} samples from row {} on; ask for whole rows within the map", name(),
                 codes.size(), first_row);
        rows_->read(first_row, codes);
        if (markers_) markers_->apply(codes);
    }

    Raster raster_;
    SourceInfo info_;
    std::unique_ptr<RasterRows> rows_;
    std::optional<VoidMarkers> markers_;
    std::vector<std::string> notes_;
};

}  // namespace

Result<std::unique_ptr<ImportSource>> open_heightmap(const std::vector<std::filesystem::path>& paths,
                                                     const ImportSettings& settings,
                                                     const ProgressCallback& progress) {
    return guarded([&]() -> std::unique_ptr<ImportSource> {
        if (paths.empty()) fail("no heightmap was given; name at least one file");
        if (settings.spacing_m && settings.extent_m)
            fail("both a spacing and an extent were given; give one");
        const GdalMessages messages;
        auto heightmap = std::make_unique<Heightmap>(
            paths.size() == 1 ? Raster(paths.front()) : open_mosaic(paths, settings.no_data), settings,
            progress);
        messages.check_intact(heightmap->name());
        return heightmap;
    });
}

Result<Imported> import_heightmap(const std::filesystem::path& path, const ImportSettings& settings) {
    return guarded([&] {
        const auto source = value_or_fail(open_heightmap({path}, settings));
        HeightGrid grid = value_or_fail(read_grid(*source));
        return Imported{std::move(grid), source->notes()};
    });
}

}  // namespace talus
