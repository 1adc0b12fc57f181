#include "talus/rendering.hpp"

#include <algorithm>

#include "core/failure.hpp"

namespace talus {

Path path_needed_by(Lod lod) {
    if (lod == Lod::error) return Path::automatic;
    return lod == Lod::chunks ? Path::grid : Path::tessellation;
}

Result<> validate(Lod lod, Path path) {
    return guarded([&] {
        const Path needed = path_needed_by(lod);
        if (needed != Path::automatic && path != Path::automatic && path != needed)
            fail("the {} rule runs on the {} path, not on the {} path; leave the path on auto", name_of(lod),
                 name_of(needed), name_of(path));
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
