#pragma once

#include <array>
#include <memory>

#include <glm/vec3.hpp>

#include "io/raster/export/area.hpp"
#include "talus/output_file.hpp"

namespace talus::exports {

struct MeshVertex {
    glm::dvec3 position_m;  ///< From the area's north-west corner, at a height of 0.
    glm::vec3 normal;
    glm::vec2 uv;  ///< From 0 at the area's north-west corner to 1 at the opposite one.
};

using MeshTriangle = std::array<std::uint32_t, 3>;

/// Takes one mesh piece by piece. Its file must outlive it.
class MeshWriter {
public:
    virtual ~MeshWriter() = default;

    virtual std::uint64_t max_vertices() const = 0;
    /// The most that storing changes a coordinate of up to this size. Multiples of twice that stay as they
    /// are.
    virtual double rounding_m(double size_m) const = 0;

    /// Triangles count the vertices of all pieces so far.
    virtual void add(std::span<const MeshVertex> vertices, std::span<const MeshTriangle> triangles) = 0;
    /// After the last piece. The file is then ready to commit.
    virtual void finish() = 0;
};

/// `corner_m` is the host's position of the vertices' zero.
std::unique_ptr<MeshWriter> gltf_writer(const Job& job, OutputFile& file, glm::dvec3 corner_m,
                                        bool is_binary);
std::unique_ptr<MeshWriter> obj_writer(OutputFile& file, glm::dvec3 corner_m);

}  // namespace talus::exports
