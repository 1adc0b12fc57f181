#pragma once

#include <array>
#include <optional>

#include <glm/vec2.hpp>

#include "formats/raster.hpp"

namespace talus {

/// How a raster's rows and columns lie on the ground.
class Placement {
public:
    explicit Placement(const Raster& raster);

    bool is_placed() const { return placed_; }
    bool starts_in_south() const { return placed_ && transform_[5] > 0; }
    bool starts_in_east() const { return placed_ && transform_[1] < 0; }

    /// Ground metres between samples at the map's centre; nothing if the file does not say.
    /// Fails for a map that cannot be laid flat.
    std::optional<glm::dvec2> spacing_m() const;

    /// Metres in the unit of a projection, and 1 for degrees; nothing without a coordinate system.
    std::optional<double> unit_m() const;

private:
    const Raster& raster_;
    std::array<double, 6> transform_{};
    bool placed_;
};

}  // namespace talus
