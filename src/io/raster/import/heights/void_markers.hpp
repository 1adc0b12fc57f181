#pragma once

#include <map>

#include "io/raster/import/heights/height_coding.hpp"
#include "terrain/model/row_passes.hpp"

namespace talus {

/// Whether a value that the file does not declare can mark a void.
bool may_have_markers(const RasterFacts& facts, const ImportSettings& settings);

/// Such as -9999.
bool is_customary_marker(double value);

/// Finds the sample values with which files mark voids, often without declaring it: the customary markers,
/// and the zeros that gdalwarp leaves around a map. Such a value is a void only if it lies far beyond all the
/// map's other heights, so the first that is met starts a survey.
class VoidMarkers {
public:
    /// A file that holds nothing but a marker is level ground by itself, and empty as a piece of a mosaic.
    enum class Scope : std::uint8_t { map, piece };

    VoidMarkers(const RasterFacts& facts, const ImportSettings& settings, Rows rows,
                ProgressCallback progress, Scope scope = Scope::map);

    /// Turns those among some of the rows' codes into voids.
    void apply(std::span<std::int32_t> codes);

    /// In the whole map, once any has been met.
    const UndeclaredVoids& found() const { return found_; }

    /// Surveys the map, whether any has been met or not.
    void survey();

private:
    void apply_customary(std::span<std::int32_t> codes);
    void survey_customary();
    void survey_zeros();

    Rows rows_;
    ProgressCallback progress_;
    Scope scope_;
    double step_m_;
    double gap_codes_;
    std::vector<std::int32_t> markers_;      // After the survey, only those that are voids.
    std::map<std::int32_t, double> values_;  // By their codes.
    std::vector<std::int32_t> zero_;         // Its code, for as long as it may be a void.
    bool is_surveyed_ = false;
    bool are_zeros_surveyed_ = false;
    UndeclaredVoids found_;
};

}  // namespace talus
