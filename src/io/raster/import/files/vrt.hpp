#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <gdal.h>
#include <glm/vec2.hpp>

#include "talus/height_source.hpp"

namespace talus {

/// In samples, which a VRT may split.
struct VrtRect {
    glm::dvec2 first{0, 0};
    glm::dvec2 size{0, 0};
};

struct VrtSource {
    enum class Role : std::uint8_t {
        piece,      ///< It is pasted or warped into the first band.
        raster,     ///< Of another band or a mask.
        raw_bytes,  ///< Any file at all, whose bytes are taken for samples.
        optional,   ///< Such as an overview. The heights can be read without it.
    };

    std::string gdal_path;
    Role role = Role::raster;
    /// The part of a piece that is taken, and where that goes. Without them, all of it goes to the corner.
    std::optional<VrtRect> from;
    std::optional<VrtRect> to;
    std::string transformer_xml;  ///< Of a warp, instead of those.
    bool is_first_band = true;    ///< And at full size, so that its own pieces tell what it covers.
    bool is_rescaled = false;     ///< The VRT changes its values.
};

/// The files that a VRT names, each as GDAL will find it. GDAL's own list leaves out those that are missing.
std::vector<VrtSource> vrt_sources(const std::string& vrt);

/// The samples of the VRT to which a part of one of its pieces contributes. Nothing if there are none.
std::optional<SampleRect> pasted(const VrtSource& piece, SampleRect part, glm::ivec2 vrt_size);

/// Makes the samples that no source covers NaN when they are read as doubles, whatever the band's type.
/// The VRT's own file is not changed.
void read_gaps_as_nan(GDALDatasetH vrt, GDALRasterBandH band);

/// Makes those of a window NaN. GDAL gives zeros for the gaps of a VRT within a VRT, and of a computed band.
void clear_gaps(std::span<const SampleRect> coverage, SampleRect window, std::span<double> values);

/// What the pieces of a mosaic may cover once a warped VRT has moved them, erring on the large side. Voids
/// that reach the rest belong to a gap. `transformer_xml` is the VRT's own. Keep a `GdalMessages` while
/// calling it.
std::vector<SampleRect> warped_coverage(const std::string& transformer_xml,
                                        std::span<const SampleRect> pieces, glm::ivec2 vrt_size);

}  // namespace talus
