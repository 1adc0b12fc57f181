#pragma once

// The stages of `Model::create`, in their order. Each fails with the cause.

#include "mesh/mesh.hpp"
#include "mesh/model_data.hpp"

namespace talus::models {

/// No coordinate, UV, time or other number of a source is larger.
inline constexpr float max_model_number = 1e9f;

/// The later stages trust what this passes.
void check_source(const ModelSource& source, const ModelSettings& settings);

struct PlacedParts {
    Mesh mesh;  ///< Each vertex still has a point of its own.
    std::vector<Rig::Joint> joints;
};

PlacedParts place_parts(const ModelSource& source, bool keep_normals);

/// Points this close are the same. It is above the rounding of floats, and of text with six digits.
float weld_tolerance(const Mesh& mesh);

/// Makes one point of those that coincide and move together.
void weld(Mesh& mesh, float tolerance);

/// Drops the faces with two corners at one point, and returns their number. One whose corners merely lie on
/// a line stays: once its edges are curved, it may be what closes the mesh.
std::size_t drop_collapsed_faces(Mesh& mesh);

/// Divides each open edge at the ends of others that lie on it. Returns the number of cuts.
std::size_t split_junctions(Mesh& mesh, float tolerance);

/// One for each corner: its vertex's, or else one that is generated.
std::vector<glm::vec3> corner_normals(const Mesh& mesh, const CornerGroups& edges, double crease_degrees);

/// Fills `data.vertices`, and each corner's `vertex` and `leader`.
void make_vertices(const Mesh& mesh, std::span<const glm::vec3> normals, const Displacement& displacement,
                   ModelData& data);

/// Fills the rest of each corner, and counts the open edges.
void name_sides(const Mesh& mesh, const CornerGroups& edges, ModelData& data);

/// Needs the vertices and the diagonal.
void set_displacement(const Displacement& displacement, ModelData& data);

std::vector<Limb> make_limbs(const Mesh& mesh, const ModelData& data);

}  // namespace talus::models
