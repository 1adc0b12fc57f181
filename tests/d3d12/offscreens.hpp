#pragma once

#include "gpu/d3d12/device.hpp"
#include "gpu/d3d12/own_device.hpp"
#include "render/canvas.hpp"
#include "render/drawing.hpp"
#include "talus/check.hpp"
#include "talus/d3d12/offscreen.hpp"

namespace talus::test {

struct Direct3DDevice : d3d12::OwnDevice {
    Direct3DDevice() : OwnDevice("") {}

    d3d12::Device gpu{host()};
};

d3d12::Offscreen make_direct3d(const auto& world, const d3d12::RendererSettings& settings = {},
                               DepthKind depth = DepthKind::ray) {
    d3d12::OffscreenSettings offscreen;
    offscreen.renderer = settings;
    offscreen.depth = depth;
    return must(d3d12::Offscreen::create(world, offscreen));
}

inline std::int64_t pixels_beyond(double error_px, const World& world, const Camera& camera,
                                  const Picture& picture) {
    return must(must(Checker::create(world)).check(camera, picture.distance_m, error_px)).failed_pixels;
}

}  // namespace talus::test
