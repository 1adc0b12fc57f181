#include <fmt/format.h>
#include <glm/common.hpp>

#include "core/failure.hpp"
#include "io/raster/export/mesh_writer.hpp"

namespace talus::exports {
namespace {

class ObjWriter final : public MeshWriter {
public:
    ObjWriter(OutputFile& file, glm::dvec3 corner_m) : file_(file), corner_m_(corner_m) {
        write("# Metres. X is east, Y is up and Z is south.\no terrain\n");
    }

    // Its readers count in signed 32 bits.
    std::uint64_t max_vertices() const override { return std::numeric_limits<std::int32_t>::max(); }
    double rounding_m(double /*size_m*/) const override { return 1 / parts_per_unit; }

    void add(std::span<const MeshVertex> vertices, std::span<const MeshTriangle> triangles) override {
        fmt::memory_buffer text;
        for (const MeshVertex& vertex : vertices) {
            const glm::dvec3 at_m = shortened(corner_m_ + vertex.position_m);
            const glm::dvec3 normal = shortened(vertex.normal);
            // OBJ's pictures start at the bottom.
            fmt::format_to(fmt::appender(text), "v {} {} {}\nvt {} {}\nvn {} {} {}\n", at_m.x, at_m.y, at_m.z,
                           vertex.uv.x, 1 - vertex.uv.y, normal.x, normal.y, normal.z);
        }
        for (const auto& [a, b, c] : triangles)
            fmt::format_to(fmt::appender(text), "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", a + 1, b + 1,
                           c + 1);
        write({text.data(), text.size()});
    }

    void finish() override { value_or_fail(file_.finish()); }

private:
    static constexpr double parts_per_unit = 1e7;

    static glm::dvec3 shortened(glm::dvec3 vector) {
        return glm::round(vector * parts_per_unit) / parts_per_unit + 0.0;
    }

    void write(std::string_view text) { value_or_fail(file_.write(std::as_bytes(std::span(text)))); }

    OutputFile& file_;
    glm::dvec3 corner_m_;
};

}  // namespace

std::unique_ptr<MeshWriter> obj_writer(OutputFile& file, glm::dvec3 corner_m) {
    return std::make_unique<ObjWriter>(file, corner_m);
}

}  // namespace talus::exports
