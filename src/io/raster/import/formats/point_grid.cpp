#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "core/failure.hpp"
#include "core/number_table.hpp"
#include "core/text.hpp"
#include "io/raster/import/files/source_files.hpp"
#include "io/raster/import/formats/open_map.hpp"
#include "io/raster/import/heights/height_coding.hpp"
#include "io/raster/import/heights/void_markers.hpp"
#include "io/raster/import/place/placement.hpp"

namespace talus {
namespace {

/// The rows may come in any order, so the whole grid is held: 2 GiB.
constexpr double max_point_grid_samples = 1 << 28;
/// In steps. Coordinates that were written with few digits stray this far.
constexpr double point_tolerance = 0.1;
/// Any cloud of points lies on the grid of its last digit, but fills little of that.
constexpr double min_filled_fraction = 0.01;

[[noreturn]] void fail_irregular(const std::string& name) {
    fail("'{}' is no regular grid of points; grid it with gdal_grid", name);
}

/// The evenly spaced lines on which the points lie, along one axis.
struct GridLines {
    double first = 0;
    double step = 1;
    double count = 1;

    double index_of(double value) const { return std::round((value - first) / step); }
};

GridLines lines_through(const std::set<double>& values, const std::string& name) {
    const double first = *values.begin();
    const double span = *values.rbegin() - first;
    if (span == 0) return {first};
    // Narrower gaps are rounding errors: no map has so many samples.
    double least_gap = span;
    for (double last = first; const double value : values)
        if (const double gap = value - std::exchange(last, value); gap > 1e-6 * span)
            least_gap = std::min(least_gap, gap);
    // Gap by gap, so that the least one's error does not add up.
    double steps = 0;
    // A stray point makes a finer grid, most of whose lines are empty.
    int single_step_lead = 0;
    for (double last = first; const double value : values) {
        const double gap_steps = std::round((value - std::exchange(last, value)) / least_gap);
        steps += gap_steps;
        if (gap_steps > 0) single_step_lead += gap_steps == 1 ? 1 : -1;
    }
    const GridLines lines{first, span / steps, steps + 1};
    const auto is_on_a_line = [&](double value) {
        return std::abs((value - first) / lines.step - lines.index_of(value)) <= point_tolerance;
    };
    if (single_step_lead <= 0 || !std::ranges::all_of(values, is_on_a_line)) fail_irregular(name);
    return lines;
}

/// As in "z (ft)" or "elevation_ft". Empty unless it is a known one.
std::string unit_in_heading(std::string_view heading) {
    while (!heading.empty()) {
        take_until(heading, " _([");
        if (std::string unit(trimmed(heading, " ([)]")); metres_per_unit(unit)) return unit;
    }
    return "";
}

/// What one pass over the rows shows.
struct PointSurvey {
    std::array<std::set<double>, 2> coordinates;
    std::array<double, 2> last{NAN, NAN};
    double count = 0;
    double in_line_count = 0;  ///< Of the points that share x or y with the one before.
    double low = 0;
    double high = 0;
    bool are_whole = true;
    std::optional<double> no_data;
    bool has_positive = false;  ///< Among the values that mark no void.
    bool has_negative = false;

    void add(std::span<const double> point, const std::string& name) {
        ++count;
        in_line_count += point[0] == last[0] || point[1] == last[1] ? 1 : 0;
        for (const int axis : {0, 1}) {
            if (point[axis] != std::exchange(last[axis], point[axis])) coordinates[axis].insert(point[axis]);
            if (coordinates[axis].size() > 4 * std::size_t{max_side_samples}) fail_irregular(name);
        }
        if (std::isnan(point[2])) return;
        low = std::min(low, point[2]);
        high = std::max(high, point[2]);
        are_whole &= point[2] == std::round(point[2]);
        if (point[2] == no_data || is_customary_marker(point[2])) return;
        has_positive |= point[2] > 0;
        has_negative |= point[2] < 0;
    }

    /// The smallest of GDAL's that holds the heights.
    SampleType type() const {
        for (const SampleType whole : {SampleType{.bits = 8}, SampleType{.is_signed = true, .bits = 16}})
            if (are_whole && low >= whole.range().first && high <= whole.range().second) return whole;
        return {.is_float = true, .is_signed = true, .bits = 64};
    }
};

class PointGrid final : public Raster {
public:
    PointGrid(SourceFile file, std::optional<double> no_data) : file_(std::move(file)) {
        facts_.name = file_.name;
        facts_.gdal_paths = {file_.gdal_path};
        PointSurvey survey{.no_data = no_data};
        const NumberTable table =
            read_points([&](std::span<const double> point) { survey.add(point, name()); });
        if (survey.count == 0) fail("'{}' has no rows of x, y and height; export the heights again", name());
        // They could be ids or classes, or the part of a number before its comma.
        if (table.has_unnamed_cells() && survey.are_whole)
            fail(
                "'{}' has more than three columns, and only whole numbers in the third; name the columns x, "
                "y and z in a header",
                name());
        if (table.has_unnamed_cells())
            facts_.notes.push_back(
                fmt::format("'{}' has no header; taking its first three columns as x, y and height", name()));
        x_ = lines_through(survey.coordinates[0], name());
        y_ = lines_through(survey.coordinates[1], name());
        const double sample_count = x_.count * y_.count;
        const bool is_in_rows = survey.in_line_count >= survey.count / 2;
        if (survey.count < sample_count * (is_in_rows ? min_filled_fraction : 0.5)) fail_irregular(name());
        if (sample_count > max_point_grid_samples)
            fail(
                "'{}' is a grid of {} x {} points, beyond the limit of {} in all; convert it with "
                "gdal_translate",
                name(), x_.count, y_.count, max_point_grid_samples);

        facts_.size = glm::dvec2(x_.count, y_.count);
        facts_.block = {facts_.size.x, 1};
        facts_.type = survey.type();
        facts_.transform = {
            x_.first - x_.step / 2, x_.step, 0, y_.first + (y_.count - 0.5) * y_.step, 0, -y_.step};
        take_headings(table, survey);
    }

    void read(glm::ivec2 first, glm::ivec2 size, std::span<double> values) override {
        if (heights_.empty()) heights_ = read_heights();
        for (std::size_t z = 0; std::cmp_less(z, size.y); ++z)
            std::copy_n(&heights_[(first.y + z) * facts_.size.x + first.x], size.x, &values[z * size.x]);
    }

private:
    NumberTable read_points(const std::function<void(std::span<const double>)>& take) {
        NumberTable table(format_, fmt::format("'{}'", name()), NumberTable::Kind::grid, {"depth", "depths"});
        const RowCallback take_row = [&](std::span<const double> row) { return guarded([&] { take(row); }); };
        TextFile text(file_);
        for (std::string_view bytes = text.read(); !bytes.empty(); bytes = text.read())
            for (const char byte : bytes) table.read_byte(byte, take_row);
        table.finish(take_row);
        return table;
    }

    std::vector<double> read_heights() {
        std::vector<double> heights(static_cast<std::size_t>(facts_.size.x) * facts_.size.y, NAN);
        read_points([&](std::span<const double> point) {
            const double x = x_.index_of(point[0]);
            const double z = y_.count - 1 - y_.index_of(point[1]);
            if (x < 0 || x >= x_.count || z < 0 || z >= y_.count) fail("the file has changed; read it again");
            if (std::isnan(point[2])) return;
            double& height = heights[static_cast<std::size_t>(z * x_.count + x)];
            if (!std::isnan(height) && height != point[2])
                fail("an earlier row gives {}, {} another height; remove one of them", point[0], point[1]);
            height = point[2];
        });
        return heights;
    }

    void take_headings(const NumberTable& table, const PointSurvey& survey) {
        const auto has_word = [&](int column, const char* start) {
            return table.heading_of(column).find(start) != std::string::npos;
        };
        facts_.is_in_degrees = has_word(0, "lon") && has_word(1, "lat") &&
                               std::max(-y_.first, *survey.coordinates[1].rbegin()) <= 90;
        facts_.unit = unit_in_heading(table.heading_of(2));
        if (has_word(2, "depth")) take_depths(survey, has_word(2, "down"));
        read_side_files(file_, facts_);
        take_local_system(unit_in_heading(table.heading_of(0)), facts_);
    }

    /// People write depths with either sign, so the sea's own sign has to tell.
    void take_depths(const PointSurvey& survey, bool is_positive_down) {
        if (!is_positive_down && !survey.has_positive) return;
        if (!is_positive_down && survey.has_negative)
            fail(
                "'{}' has depths of both signs; name that column depth_down if the positive ones are under "
                "water, or z if the negative ones are",
                name());
        facts_.scale.step = -1;
        facts_.notes.push_back(fmt::format("'{}' holds depths; taking them as heights below zero", name()));
    }

    const RowFormat format_{.columns = {{"x", "east", "easting", "lon", "long", "longitude"},
                                        {"y", "north", "northing", "lat", "latitude"},
                                        {"z", "height", "elevation", "elev", "alt", "altitude"}},
                            .foreign_names = {"id", "fid", "index"},
                            .foreign_advice = "name the columns x, y and z"};
    SourceFile file_;
    GridLines x_;
    GridLines y_;
    std::vector<double> heights_;  // Read at the first need: a mosaic opens every file just for its facts.
};

}  // namespace

std::unique_ptr<Raster> open_point_grid(const SourceFile& file, std::optional<double> no_data) {
    return std::make_unique<PointGrid>(file, no_data);
}

}  // namespace talus
