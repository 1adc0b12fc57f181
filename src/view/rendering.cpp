#include "talus/rendering.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"

namespace talus {

const char* name_of(Path path) {
    switch (path) {
        case Path::tessellation:
            return "tessellation";
        case Path::grid:
            return "grid";
        case Path::compute:
            return "compute";
        default:
            return "auto";
    }
}

Result<> validate(const Look& look) {
    return guarded([&] {
        if (look.show > Show::plain)
            fail("there is no view number {}; use a value of Show", static_cast<int>(look.show));
        if (!std::isfinite(look.sun_azimuth_degrees) ||
            !std::islessequal(std::abs(look.sun_elevation_degrees), 90))
            fail("a sun at {},{} is meaningless; give an azimuth in degrees and an elevation from -90 to 90",
                 look.sun_azimuth_degrees, look.sun_elevation_degrees);
    });
}

Result<> validate_pixel_error(double pixel_error) {
    return guarded([&] {
        if (std::clamp(pixel_error, min_pixel_error, max_pixel_error) != pixel_error)
            fail("a pixel error of {} is out of range; give one from {} to {}", pixel_error, min_pixel_error,
                 max_pixel_error);
    });
}

}  // namespace talus
