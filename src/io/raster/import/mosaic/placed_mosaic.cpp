#include <map>

#include <ogr_spatialref.h>
#include <glm/common.hpp>

#include "core/failure.hpp"
#include "io/raster/import/mosaic/mosaic.hpp"

namespace talus {
namespace {

/// In samples.
constexpr double lattice_tolerance = 5e-4;

struct Lattice {
    glm::dvec2 corner;
    glm::dvec2 step;
};

Lattice lattice_of(const Piece& piece) {
    const std::optional<GeoTransform>& transform = piece.facts.transform;
    if (!transform)
        fail(
            "'{}' does not say where it lies, so it has no place in a mosaic; name all the files like "
            "NAME_x0_y0.png, or place it with 'gdal_translate -a_ullr'",
            piece.file.name);
    if ((*transform)[2] != 0 || (*transform)[4] != 0)
        fail(
            "'{}' is rotated, and a mosaic needs north-up files; import it alone for the command that turns "
            "it",
            piece.file.name);
    return {{(*transform)[0], (*transform)[3]}, {(*transform)[1], (*transform)[5]}};
}

bool have_one_system(const RasterFacts& first, const RasterFacts& other) {
    if (first.crs_wkt == other.crs_wkt) return true;
    if (first.crs_wkt.empty() || other.crs_wkt.empty()) return false;
    const OGRSpatialReference reference(other.crs_wkt.c_str());
    return OGRSpatialReference(first.crs_wkt.c_str()).IsSame(&reference) != 0;
}

/// False for NaN.
bool is_negligible(glm::dvec2 samples) {
    return std::abs(samples.x) <= lattice_tolerance && std::abs(samples.y) <= lattice_tolerance;
}

/// The column and row of the first piece's lattice at which another starts.
glm::dvec2 place_beside(const Piece& first, const Piece& piece) {
    const Lattice base = lattice_of(first);
    const Lattice own = lattice_of(piece);
    if (!have_one_system(first.facts, piece.facts))
        fail_mismatch(first, piece, "their coordinate systems differ", "project one with 'gdalwarp -t_srs'");
    if (glm::sign(own.step) != glm::sign(base.step))
        fail_mismatch(first, piece, "one is flipped", "turn it north-up with 'gdalwarp IN OUT.tif'");
    if (!is_negligible((own.step / base.step - 1.0) * glm::dvec2(piece.facts.size)))
        fail_mismatch(first, piece,
                      fmt::format("their resolutions are {:.10g} x {:.10g} and {:.10g} x {:.10g}",
                                  base.step.x, std::abs(base.step.y), own.step.x, std::abs(own.step.y)),
                      "resample one with 'gdalwarp -tr'");

    const glm::dvec2 place = (own.corner - base.corner) / base.step;
    const glm::dvec2 stray = place - glm::round(place);
    if (!is_negligible(stray))
        fail_mismatch(
            first, piece,
            fmt::format("their samples are out of line by {:.3g}, {:.3g} of a cell", stray.x, stray.y),
            "resample both with 'gdalwarp -tap -tr'");
    return glm::round(place);
}

}  // namespace

void arrange_by_place(std::vector<Piece>& pieces) {
    std::map<std::pair<double, double>, const Piece*> starting_at;
    for (Piece& piece : pieces) {
        piece.first = place_beside(pieces.front(), piece);
        if (!piece.file.was_found_in_archive) continue;
        // Such as heights and their quality. Nobody chose which should win.
        const auto [entry, is_new] = starting_at.emplace(std::pair(piece.first.x, piece.first.y), &piece);
        if (!is_new)
            fail_mismatch(*entry->second, piece, "they cover the same ground",
                          "give the path of one, as it is written here");
    }
}

}  // namespace talus
