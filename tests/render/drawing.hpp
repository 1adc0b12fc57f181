#pragma once

#include <array>
#include <ostream>

#include "support/results.hpp"
#include "support/terrains.hpp"
#include "talus/vulkan/offscreen.hpp"

namespace talus {

/// Names a test's parameter.
std::ostream& operator<<(std::ostream& out, Path path);

}  // namespace talus

namespace talus::test {

inline constexpr std::array all_paths{Path::compute, Path::grid, Path::tessellation};
inline constexpr glm::ivec2 small_px{320, 180};
inline constexpr Look plain{.show = Show::plain};

/// Whether TALUS_THOROUGH is set. Then the bound is tested on many more views and pixels, which suits a real
/// GPU, and without the validation layer, which such a machine may lack.
bool is_thorough();

vulkan::Offscreen make_offscreen(const World& world, const vulkan::RendererSettings& settings = {},
                                 DepthKind depth = DepthKind::ray);

Camera camera_at(glm::dvec3 eye_m, glm::dvec3 target_m, double fov_degrees = 60,
                 glm::ivec2 size_px = small_px);

/// 300x280 samples 10 m apart, from 0 to 400 m high.
World hills();

/// A point that is some way above the ground.
glm::dvec3 above(const World& world, glm::dvec2 position_m, double clearance_m);

/// Straight down on a map's centre, with north up.
Camera from_above(const World& world, double height_m, glm::ivec2 size_px);

/// What a pixel shows, and its colour from 0 to 1 in linear light.
glm::dvec3 point_at(const Camera& camera, const Picture& picture, glm::ivec2 pixel);
glm::dvec3 linear_color(const Picture& picture, glm::ivec2 pixel);

/// Calls `visit` for each pixel that shows ground.
void for_each_drawn(const Picture& picture,
                    const std::function<void(glm::ivec2 pixel, std::size_t index)>& visit);

/// Moves an eye through the ground, which must lose the bound just as it passes the surface, and still draw.
void expect_bound_only_above_ground(const World& world, const std::function<Picture(const Camera&)>& draw);

/// How many of a hard terrain's views may need more detail than fits.
int allowed_unmet_views(const World& world);

/// Checks hard views of a world, at 0.5, 1 and 4 px in turn. Returns how many needed more detail than
/// fits, and said so.
[[nodiscard]] int expect_bound(const World& world, const vulkan::RendererSettings& settings, int view_count,
                               glm::ivec2 size_px);
/// The same for any renderer, which `draw` stands for.
[[nodiscard]] int expect_bound_of(const World& world, const Detail& detail, int view_count,
                                  glm::ivec2 size_px,
                                  const std::function<Picture(const Camera&, double error_px)>& draw);

}  // namespace talus::test
