#include "frame/readback.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/jobs.hpp"

namespace talus {
namespace {

void convert_row(const Camera& camera, DepthKind kind, int row, const float* depth, float* distance_m) {
    const double near_m = static_cast<float>(camera.near_m);  // As the GPU had it.
    const glm::dvec2 per_px = kind == DepthKind::ray ? 1.0 / camera.focal_px : glm::dvec2(0);
    const double down = (row + 0.5 - camera.centre_px.y) * per_px.y;
    for (int x = 0; x < camera.size_px.x; ++x) {
        const double across = (x + 0.5 - camera.centre_px.x) * per_px.x;
        distance_m[x] =
            depth[x] > 0
                ? static_cast<float>(near_m * std::sqrt(1 + down * down + across * across) / depth[x])
                : 0;
    }
}

}  // namespace

Camera with_early_clip(Camera camera) {
    camera.near_m = camera.ground_near_m();
    camera.ground_near_share = 1;
    return camera;
}

void reserve_picture(glm::ivec2 size_px, Picture& picture) {
    const std::size_t pixels = static_cast<std::size_t>(size_px.x) * size_px.y;
    picture.color.reserve(4 * pixels);
    picture.distance_m.reserve(pixels);
}

void read_picture(const ReadPixels& pixels, const Camera& camera, DepthKind kind, Picture& picture) {
    const std::size_t width = pixels.size_px.x;
    const int height = pixels.size_px.y;
    picture.size_px = pixels.size_px;
    picture.depth_kind = kind;
    picture.color.resize(4 * width * height);
    picture.distance_m.resize(pixels.depth ? width * height : 0);
    // Few enough parts that starting their threads costs less than it saves.
    const int parts = std::clamp(static_cast<int>(width * height >> 18), 1, 8);
    parallel_for(Jobs(), parts, [&](int part) {
        for (int row = height * part / parts; row < height * (part + 1) / parts; ++row) {
            const std::size_t from = pixels.row_bytes * row;
            std::memcpy(&picture.color[4 * width * row], pixels.color + from, 4 * width);
            if (pixels.depth)
                convert_row(camera, kind, row, reinterpret_cast<const float*>(pixels.depth + from),
                            &picture.distance_m[width * row]);
        }
    });
}

}  // namespace talus
