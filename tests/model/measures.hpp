#pragma once

// What the tests ask of a tessellated mesh. None of it uses the library's own idea of which vertices meet.

#include <array>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <glm/gtc/quaternion.hpp>

#include "model/shapes.hpp"
#include "support/files.hpp"
#include "support/results.hpp"
#include "talus/model_files.hpp"

namespace talus::test {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

MATCHER_P2(is_near, expected, tolerance, "") {
    return glm::distance(glm::dvec3(arg), glm::dvec3(expected)) <= tolerance;
}

inline constexpr std::array all_shapes{PatchShape::flat, PatchShape::phong, PatchShape::pn};
inline constexpr std::array all_spacings{FactorSpacing::integer, FactorSpacing::fractional_odd,
                                         FactorSpacing::fractional_even};

/// None, and then each kind, with maps of white noise.
std::vector<Displacement> every_displacement(std::optional<double> scale);

/// Picks a shape, a rule, a spacing, factors up to `greatest`, a placement and an animation. Returns a camera
/// close by, so that the factors differ from edge to edge.
Camera vary(Instance& instance, double greatest, std::mt19937& random);

/// From the origin, part after part.
std::vector<glm::vec3> positions_of(const TessellatedMesh& mesh);
std::size_t triangle_count(const TessellatedMesh& mesh);
/// Those that are not run along equally often in both directions. Ends are the same only if their bits are.
std::size_t unmatched_edges(const TessellatedMesh& mesh);
double area_of(const TessellatedMesh& mesh);
/// Negative if it is inside out.
double volume_of(const TessellatedMesh& mesh);
/// Of the vertices, among the host's positions.
Bounds box_of(const TessellatedMesh& mesh);
bool holds(const Bounds& outer, const Bounds& inner);

/// A file's triangles as they are, placed by its nodes.
TessellatedMesh base_mesh_of(const std::filesystem::path& path);
/// From reading it, or else from making a model of it.
std::string refusal_of(const std::filesystem::path& path);
/// For fuzzing. Writes the text, and tells whether it was read. A refusal must name the file.
bool expect_model_or_refusal(const std::filesystem::path& path, const std::string& text);

/// A binary PPM of one pixel.
std::string picture_file(glm::u8vec3 color);

}  // namespace talus::test
