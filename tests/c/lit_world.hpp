#pragma once

#include "talus/world.hpp"

namespace talus::test {

/// Level ground, 64 m a side, with a baked look that is far from the default: night, and one red lamp.
inline World lit_world() {
    const Look look{.sun_elevation_degrees = -30, .lights = {{{32, 10, 32}, {1, 0, 0}, 50, 60}}};
    const std::vector<float> heights_m(std::size_t{9} * 9);
    return World::from_heights(heights_m, {9, 9, {8, 8}})
        ->with(make_appearance({.look = look}).value())
        .value();
}

}  // namespace talus::test
