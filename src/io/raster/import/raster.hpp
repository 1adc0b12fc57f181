#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "talus/height_source.hpp"

namespace talus {

struct SampleType {
    bool is_float = false;
    bool is_signed = false;
    int bits = 0;

    bool operator==(const SampleType&) const = default;

    /// The values that stand for the two ends of a height range.
    std::pair<double, double> range() const {
        if (is_float) return {0, 1};
        const double count = std::exp2(bits);
        const double low = is_signed ? -count / 2 : 0;
        return {low, low + count - 1};
    }
};

/// A height = offset + step * a sample's value, or its code.
struct HeightScale {
    double offset = 0;
    double step = 1;

    bool operator==(const HeightScale&) const = default;
};

/// As GDAL has it: the first corner's x, x per column, x per row, and then the same for y.
using GeoTransform = std::array<double, 6>;

/// What a file says of itself.
struct RasterFacts {
    std::string name;
    std::vector<std::string> gdal_paths;  ///< Of the files that it is read from.
    std::vector<std::string> side_paths;  ///< Of headers, a VRT's members and the like.
    glm::ivec2 size{0, 0};
    std::vector<SampleRect> coverage;  ///< Of a mosaic's files. Empty for a raster of one piece.
    SampleType type;
    HeightScale scale;  ///< In `unit`.
    std::string unit;
    bool has_band_unit = false;       ///< Otherwise any unit is that of the coordinate system.
    bool has_unit_of_layout = false;  ///< It names no unit for its heights, and is laid out in this one.
    std::optional<double> no_data;
    std::optional<GeoTransform> transform;
    std::string crs_wkt;
    bool is_in_degrees = false;    ///< Its axes say so, with or without a coordinate system.
    std::string prj_path;          ///< Of a .prj that GDAL does not find itself.
    bool has_colours = false;      ///< Its values are worked out from red, green and blue.
    bool spans_its_type = false;   ///< The format stretches heights over all codes, so none marks a void.
    glm::ivec2 block{1, 1};        ///< The samples that are decoded together.
    bool is_forward_only = false;  ///< To go back a row, it must be decoded again from its start.
    std::vector<std::string> notes;
    std::vector<std::string> warnings;  ///< GDAL's, as notes. Reading may add to them.
};

/// Samples that were taken for voids, though the file does not say so.
struct UndeclaredVoids {
    std::uint64_t count = 0;
    std::optional<double> value;  ///< The first sample value that was found to mark them.

    void add(const UndeclaredVoids& more) {
        count += more.count;
        if (!value) value = more.value;
    }
};

/// A grid of sample values in the file's own order, for one thread at a time.
class Raster {
public:
    virtual ~Raster() = default;

    const RasterFacts& facts() const { return facts_; }
    const std::string& name() const { return facts_.name; }

    /// A window, row by row. Samples that a mask hides become NaN, as do gaps.
    virtual void read(glm::ivec2 first, glm::ivec2 size, std::span<double> values) = 0;
    /// Frees what has been read. GDAL would keep it, up to a fraction of the machine's RAM.
    virtual void drop_cached_blocks() {}
    /// Another way into the same file. Null if that would not let a second thread share the decoding.
    virtual std::unique_ptr<Raster> copy_for_thread() const { return nullptr; }
    /// Those that `read` has made NaN so far.
    virtual UndeclaredVoids undeclared_voids() const { return {}; }

protected:
    RasterFacts facts_;
};

}  // namespace talus
