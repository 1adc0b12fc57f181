#include "talus/import.hpp"

#include <algorithm>
#include <iterator>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/files/source_files.hpp"
#include "io/raster/import/formats/open_map.hpp"
#include "io/raster/import/heights/assumed_scale.hpp"
#include "io/raster/import/heights/smoothing.hpp"
#include "io/raster/import/heights/void_markers.hpp"
#include "io/raster/import/place/placement.hpp"
#include "io/raster/import/raster_rows.hpp"
#include "terrain/model/code_range.hpp"

namespace talus {
namespace {

/// As many as 8 bits have.
constexpr std::size_t coarse_level_count = 256;
/// Enough to show the step of any map.
constexpr std::size_t surveyed_level_count = 4096;
/// A refusal does not wait for a pass over a larger map.
constexpr std::size_t max_samples_read_for_advice = std::size_t{1} << 26;

class Heightmap final : public ImportSource {
public:
    Heightmap(const std::vector<std::filesystem::path>& paths, ImportSettings settings,
              ProgressCallback progress, JobSystem run_job)
        : jobs_(std::move(run_job)),
          progress_(std::move(progress)),
          raster_(open_map(paths, settings, progress_, notes_)) {
        const RasterFacts& facts = raster_->facts();
        notes_.insert(notes_.end(), facts.notes.begin(), facts.notes.end());
        info_ = {.shape = {facts.size.x, facts.size.y}, .voids = settings.voids};
        value_or_fail(validate(info_.shape));
        if (settings.extent_m) settings.spacing_m = *settings.extent_m / glm::dvec2(facts.size - 1);

        const Placement placement(facts, settings);
        code_with(placement, settings);
        encoding_ = settings.encoding;
        trusts_file_scale_ = !settings.height_range && (placement.is_placed() || settings.encoding);
        if (placement.is_placed()) {
            if (!settings.spacing_m) settings.spacing_m = spacing_of_place(placement, settings);
            note_assumed_unit(facts, placement, settings, notes_);
            may_hold_shares_ =
                facts.type.is_float && !settings.height_range && !settings.height_unit && facts.unit.empty();
        } else {
            const bool had_range = settings.height_range.has_value();
            settings = with_assumed_scale(facts, settings, coded_rows(), progress_, notes_);
            if (settings.height_range && !had_range) code_with(placement, settings);
        }
        info_.shape.spacing_m = settings.spacing_m.value_or(glm::dvec2(1));
        info_.georeference = placement.georeference();
        for (const SampleRect& rect : facts.coverage) info_.coverage.push_back(placement.north_up(rect));
        value_or_fail(validate(info_.shape));
        if (settings.smooth) start_smoothing();
    }

    const std::string& name() const { return raster_->name(); }
    SourceInfo info() const override { return info_; }

    Result<> read_rows(int first_row, std::span<std::int32_t> codes) override {
        return guarded([&] {
            const std::size_t width = info_.shape.width;
            if (first_row < 0 || codes.size() % width != 0 ||
                std::cmp_greater(first_row + codes.size() / width, info_.shape.height))
                fail("'{}' has no {} samples from row {} on; ask for whole rows within the map", name(),
                     codes.size(), first_row);
            if (smoother_) {
                smoother_->read(first_row, codes);
            } else {
                read_coded(first_row, codes);
                levels_.add(codes);
            }
        });
    }

    std::vector<std::string> notes() const override {
        std::vector<std::string> notes = notes_;
        std::ranges::copy(rows_->warnings(), std::back_inserter(notes));
        if (const std::uint64_t count = undeclared_voids().count; count > 0)
            notes.push_back(
                fmt::format("'{}' has {} samples of an undeclared no-data value; taking them as voids "
                            "(--nodata nan keeps them)",
                            name(), count));
        if (!range_.is_empty()) note_unearthly_heights(name(), heights_read(), encoding_, notes);
        if (may_hold_shares_ && range_.low < range_.high && range_.low >= 0 && heights_read().high_m <= 1)
            notes.push_back(fmt::format(
                "'{}' has only values from 0 to 1; taking them as metres (--height-range changes that)",
                name()));
        if (is_terraced())
            notes.push_back(fmt::format(
                "'{}' has only {} levels, as 8-bit heights do, in steps of {:.3g} m that will show as "
                "terraces; --smooth removes them",
                name(), levels_.count(), info_.step_m * static_cast<double>(levels_.step_codes())));
        return notes;
    }

    std::vector<std::filesystem::path> files() const override {
        std::vector<std::string> paths = raster_->facts().gdal_paths;
        paths.insert(paths.end(), raster_->facts().side_paths.begin(), raster_->facts().side_paths.end());
        return disk_files_of(paths);
    }

private:
    void code_with(const Placement& placement, const ImportSettings& settings) {
        const RasterFacts& facts = raster_->facts();
        const HeightCoding coding(facts, settings);
        code_scale_m_ = coding.code_scale_m();
        info_.offset_m = code_scale_m_.offset;
        info_.step_m = code_scale_m_.step;
        rows_ = std::make_unique<RasterRows>(jobs_, *raster_, placement, coding);
        markers_.reset();
        if (may_have_markers(facts, settings))
            markers_.emplace(facts, settings,
                             Rows{facts.size, std::bind_front(&RasterRows::read, rows_.get())}, progress_);
    }

    /// Those of a mosaic's files, and those of the whole map.
    UndeclaredVoids undeclared_voids() const {
        UndeclaredVoids voids = raster_->undeclared_voids();
        if (markers_) voids.add(markers_->found());
        return voids;
    }

    void read_coded(int first_row, std::span<std::int32_t> codes) {
        rows_->read(first_row, codes);
        if (markers_) markers_->apply(codes);
        if (!trusts_file_scale_) return;
        range_.add(codes);
        if (!range_.is_empty()) check_heights_fit(name(), heights_read(), encoding_);
    }

    HeightRange heights_read() const {
        return {code_scale_m_.offset + code_scale_m_.step * range_.low,
                code_scale_m_.offset + code_scale_m_.step * range_.high};
    }

    Rows coded_rows() { return {raster_->facts().size, std::bind_front(&Heightmap::read_coded, this)}; }

    glm::dvec2 spacing_of_place(const Placement& placement, const ImportSettings& settings) {
        if (placement.is_rotated() || placement.is_too_wide()) {
            if (markers_ && info_.shape.sample_count() <= max_samples_read_for_advice) markers_->survey();
            fail_not_flat(raster_->facts(), placement,
                          markers_ ? undeclared_voids().value : settings.no_data);
        }
        if (raster_->facts().crs_wkt.empty())
            notes_.push_back(fmt::format(
                "'{}' has no coordinate system; taking its spacing as {} (--spacing changes that)", name(),
                placement.assumes_degrees() ? "degrees on WGS 84" : "metres"));
        return placement.spacing_m();
    }

    void start_smoothing() {
        Levels levels(surveyed_level_count);
        for_each_band(coded_rows(), progress_,
                      [&](std::span<const std::int32_t> codes) { levels.add(codes); });
        const auto step_codes = static_cast<double>(levels.step_codes());
        const double step_m = step_codes * info_.step_m;
        if (step_m < 4 * fine_step_m) {
            notes_.push_back(fmt::format("'{}' has no terraces; --smooth changes nothing", name()));
            return;
        }
        smoother_.emplace(jobs_, coded_rows(), HeightScale{info_.offset_m, info_.step_m}, step_codes);
        info_.offset_m = 0;
        info_.step_m = fine_step_m;
        notes_.push_back(
            fmt::format("smoothed the steps of {:.3g} m in '{}'; no height moved by more than half of that",
                        step_m, name()));
    }

    /// Also where 8-bit heights were saved in a wider type. Any small map has few levels.
    bool is_terraced() const {
        if (levels_.count() < 2 || levels_.has_too_many()) return false;
        const bool is_large = info_.shape.sample_count() >= 16 * coarse_level_count;
        return raster_->facts().type.bits <= 8 || (is_large && levels_.step_codes() > 1);
    }

    Jobs jobs_;
    ProgressCallback progress_;
    std::vector<std::string> notes_;
    std::unique_ptr<Raster> raster_;
    SourceInfo info_;
    std::unique_ptr<RasterRows> rows_;
    std::optional<VoidMarkers> markers_;
    std::optional<Smoother> smoother_;
    HeightScale code_scale_m_;  ///< Before any smoothing.
    std::optional<ColourEncoding> encoding_;
    bool trusts_file_scale_ = false;  ///< No height range is given or assumed.
    // Of the rows that have been read, for the notes.
    Levels levels_{coarse_level_count};
    bool may_hold_shares_ = false;
    CodeRange range_;
};

}  // namespace

Result<std::unique_ptr<ImportSource>> open_heightmap(const std::vector<std::filesystem::path>& paths,
                                                     const ImportSettings& settings,
                                                     const ProgressCallback& progress, JobSystem run_job) {
    return guarded([&]() -> std::unique_ptr<ImportSource> {
        if (paths.empty()) fail("no heightmap was given; name at least one file");
        if (settings.spacing_m && settings.extent_m)
            fail("both a spacing and an extent were given; give one");
        const GdalMessages messages;
        auto heightmap = std::make_unique<Heightmap>(paths, settings, progress, std::move(run_job));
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
