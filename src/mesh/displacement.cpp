#include <algorithm>

#include "core/failure.hpp"
#include "mesh/stages.hpp"

namespace talus::models {
namespace {

static_assert(static_cast<int>(DisplacementKind::scalar) == shader::displace_scalar &&
              static_cast<int>(DisplacementKind::vector) == shader::displace_vector &&
              static_cast<int>(DisplacementKind::noise) == shader::displace_noise);

/// Returns the furthest that the map reaches from its midlevel.
float copy_map(const Displacement& displacement, Bitmap16& copy) {
    const Bitmap16& map = displacement.map;
    const bool is_vector = displacement.kind == DisplacementKind::vector;
    const std::size_t texels = map.values.size() / map.channels;
    copy = {.size_px = map.size_px, .channels = is_vector ? 4 : 1};
    copy.values.resize(texels * copy.channels);
    float furthest = 0;
    for (std::size_t texel = 0; texel < texels; ++texel) {
        glm::vec3 moved(0);
        for (int channel = 0; channel < (is_vector ? 3 : 1); ++channel) {
            const std::uint16_t value = map.values[texel * map.channels + channel];
            copy.values[texel * copy.channels + channel] = value;
            moved[channel] = static_cast<float>(std::abs(value / 65535.0 - displacement.midlevel));
        }
        // A pose may shear the first two axes. The third is always square to them.
        furthest = std::max(furthest, glm::length(glm::vec2(moved.x + moved.y, moved.z)));
    }
    return furthest;
}

bool leaves_the_picture(const shader::ModelVertex& vertex) {
    const glm::vec2 from_middle = glm::abs(vertex.uv - 0.5f);
    return std::max(from_middle.x, from_middle.y) > 0.501f;
}

}  // namespace

void set_displacement(const Displacement& displacement, ModelData& data) {
    if (displacement.kind == DisplacementKind::none) return;
    shader::ModelDisplacement& how = data.displacement;
    how = {.kind = static_cast<int>(displacement.kind),
           .midlevel = static_cast<float>(displacement.midlevel),
           .scale = static_cast<float>(displacement.scale.value_or(data.diagonal / 50))};
    if (displacement.kind != DisplacementKind::noise) {
        how.size_px = displacement.map.size_px;
        how.repeats = std::ranges::any_of(data.vertices, leaves_the_picture) ? 1 : 0;
        data.displacement_reach = copy_map(displacement, data.displacement_map) * std::abs(how.scale);
        return;
    }
    const double size = displacement.noise_size.value_or(data.diagonal / 20);
    Span3 span;
    for (const shader::ModelVertex& vertex : data.vertices) span.add(vertex.position);
    if (const double least = span.reach() * 1e-7; size < least)
        fail("a noise size of {:g} is lost in the rounding of the model's coordinates; give at least {:.2g}",
             size, least);
    how.noise_cells_per_unit = static_cast<float>(1 / size);
    how.noise_seed = displacement.noise_seed;
    data.displacement_reach = std::max(how.midlevel, 1 - how.midlevel) * std::abs(how.scale);
}

}  // namespace talus::models
