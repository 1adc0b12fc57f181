#include <numeric>

#include "check/reference_surface.hpp"
#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "talus/check.hpp"
#include "view/compass.hpp"

namespace talus {

Result<ShadowReport> Checker::check_shadows(const Camera& camera, const Picture& picture,
                                            const Look& look) const {
    return guarded([&] {
        value_or_fail(validate(camera));
        value_or_fail(validate(look));
        const glm::ivec2 size = camera.size_px;
        const std::size_t pixel_count = static_cast<std::size_t>(size.x) * size.y;
        if (picture.distance_m.size() != pixel_count || picture.color.size() != 4 * pixel_count ||
            picture.depth_kind != DepthKind::ray)
            fail(
                "the picture is not of this camera's size, with distances along its rays; check it with the "
                "camera that drew it");

        const glm::dvec3 to_sun = direction_at(look.sun_azimuth_degrees, look.sun_elevation_degrees);
        std::vector<ShadowReport> rows(size.y);
        parallel_for(surface_->jobs(), size.y, [&](int y) {
            for (int x = 0; x < size.x; ++x) {
                const std::size_t pixel = static_cast<std::size_t>(y) * size.x + x;
                if (picture.distance_m[pixel] == 0) continue;
                const glm::dvec3 drawn_m =
                    camera.eye_m - origin_m_ +
                    glm::normalize(camera.ray({x + 0.5, y + 0.5})) * double{picture.distance_m[pixel]};
                const glm::dvec2 at_m = surface_->nearest_on_map({drawn_m.x, drawn_m.z});
                const PixelRay ray{{at_m.x, surface_->height_m(at_m).value_or(0), at_m.y}, to_sun};
                const bool is_lit = !surface_->worst_dip(ray, {1e-3, 1e12}, 1e-6);
                const bool looks_lit = picture.color[4 * pixel] >= 128;
                ++rows[y].ground_pixels;
                rows[y].shadowed_pixels += is_lit ? 0 : 1;
                rows[y].falsely_lit_pixels += looks_lit && !is_lit ? 1 : 0;
                rows[y].falsely_shadowed_pixels += is_lit && !looks_lit ? 1 : 0;
            }
        });
        return std::accumulate(rows.begin(), rows.end(), ShadowReport(), [](ShadowReport a, ShadowReport b) {
            return ShadowReport{a.ground_pixels + b.ground_pixels, a.shadowed_pixels + b.shadowed_pixels,
                                a.falsely_lit_pixels + b.falsely_lit_pixels,
                                a.falsely_shadowed_pixels + b.falsely_shadowed_pixels};
        });
    });
}

}  // namespace talus
