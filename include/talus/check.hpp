#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "talus/camera.hpp"
#include "talus/rendering.hpp"
#include "talus/world.hpp"

namespace talus {

class ReferenceSurface;

enum class Fault : std::uint8_t {
    none,
    drawn_off_surface,  ///< The point drawn is above or below the surface.
    passed_under,       ///< The ray ran under the surface first: a crack, a missing patch or a lost peak.
};

struct WorstPixel {
    double error_px = 0;  ///< Infinite for a point drawn off the map, or a distance that is no number.
    Fault fault = Fault::none;
    glm::ivec2 pixel{0, 0};          ///< From the top left.
    glm::dvec3 position_m{0, 0, 0};  ///< Where on that pixel's ray.
};

struct ErrorReport {
    WorstPixel worst;
    std::int64_t drawn_pixels = 0;
    std::int64_t failed_pixels = 0;
    /// Their rays begin, or enter the map, below ground; or pass within the error of a hole.
    std::int64_t exempt_pixels = 0;
    /// Those that show ground, or should, and are not exempt.
    std::int64_t checked_pixels = 0;

    /// False too if no ground was checked, as in a view of the sky.
    bool passed() const { return checked_pixels > 0 && failed_pixels == 0; }
};

struct ShadowReport {
    std::int64_t ground_pixels = 0;
    std::int64_t shadowed_pixels = 0;  ///< By the checker's own rays.
    std::int64_t falsely_lit_pixels = 0;
    std::int64_t falsely_shadowed_pixels = 0;

    /// The share of the ground's pixels that the picture has right. It is 0 if there are none.
    double agreement() const {
        const auto wrong = static_cast<double>(falsely_lit_pixels + falsely_shadowed_pixels);
        return ground_pixels == 0 ? 0 : 1 - wrong / static_cast<double>(ground_pixels);
    }
};

/// Checks depth pictures against a world's surface, by marching every pixel's ray on the CPU in doubles.
/// It reads only the samples and the displacement: no stored bound or error, and none of the renderer's
/// selection.
class Checker {
public:
    /// Copies the world's samples, at about 5 bytes each, and goes on using its job system.
    [[nodiscard]] static Result<Checker> create(const World& world);

    /// `distance_m` is as in `Picture`, along the rays. The eye must not be under the ground.
    [[nodiscard]] Result<ErrorReport> check(Camera camera, std::span<const float> distance_m,
                                            double pixel_error) const;

    /// Sends a ray to the sun's centre from the surface at each pixel of a picture of `Show::shadow`.
    [[nodiscard]] Result<ShadowReport> check_shadows(const Camera& camera, const Picture& picture,
                                                     const Look& look) const;

private:
    Checker(std::shared_ptr<const ReferenceSurface> surface, glm::dvec3 origin_m)
        : surface_(std::move(surface)), origin_m_(origin_m) {}
    std::shared_ptr<const ReferenceSurface> surface_;
    glm::dvec3 origin_m_;
};

}  // namespace talus
