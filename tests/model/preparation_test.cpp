// What `Model::create` generates, mends and refuses.

#include "mesh/model_data.hpp"
#include "model/measures.hpp"

namespace talus::test {
namespace {

std::vector<shader::ModelVertex> prepared_vertices(const ModelSource& source,
                                                   const ModelSettings& settings = {}) {
    return must(Model::create(source, settings)).data()->vertices;
}

template <class Change>
std::string refusal_after(Change change) {
    ModelSource bar = bending_bar();
    change(bar);
    return error_of(Model::create(bar));
}

TEST(Preparation, GeneratesNormalsThatKeepCreases) {
    ModelSource cube = hard_cube();
    for (ModelPart& part : cube.parts) part.normals.clear();
    for (const shader::ModelVertex& vertex : prepared_vertices(cube))
        EXPECT_NEAR(glm::dot(vertex.normal, vertex.position), 1, 1e-6);
    for (const shader::ModelVertex& vertex :
         prepared_vertices(hard_cube(), {.crease_degrees = 91, .replace_normals = true}))
        EXPECT_THAT(vertex.normal, is_near(glm::normalize(vertex.position), 1e-6));
}

TEST(Preparation, GeneratesTangentsAlongUWithGreenUp) {
    for (const float mirror : {1.0f, -1.0f}) {
        ModelSource cube = hard_cube();
        cube.parts = {cube.parts[4]};
        for (glm::vec2& uv : cube.parts[0].uvs) uv.x *= mirror;
        for (const shader::ModelVertex& vertex : prepared_vertices(cube)) {
            EXPECT_THAT(vertex.tangent, is_near(glm::vec3(mirror, 0, 0), 1e-6));
            EXPECT_THAT(glm::cross(vertex.normal, glm::vec3(vertex.tangent)) * vertex.tangent.w,
                        is_near(glm::vec3(0, 1, 0), 1e-6));
        }
    }
    // With no UVs any will do that is square to the normal.
    for (const shader::ModelVertex& vertex : prepared_vertices(icosphere()))
        EXPECT_NEAR(glm::length(glm::cross(vertex.normal, glm::vec3(vertex.tangent))), 1, 1e-6);
}

TEST(Preparation, JoinsVerticesThatCoincide) {
    const ModelInfo info = must(Model::create(icosphere(1))).info();
    EXPECT_EQ(info.triangles, 80);
    EXPECT_EQ(info.vertices, 42);
    EXPECT_THAT(info.notes, IsEmpty());
}

TEST(Preparation, CopesWithDegenerateTriangles) {
    ModelSource cube = hard_cube();
    cube.parts.push_back({.positions = {{0, 0, 0}, {0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}}});
    const Instance instance =
        at_factor(cube, 3, PatchShape::pn, {.displacement = {.kind = DisplacementKind::noise}});
    EXPECT_THAT(instance.model.info().notes, Contains(HasSubstr("two corners at one point: 1")));
    const TessellatedMesh mesh = must(tessellate(instance));
    EXPECT_TRUE(std::isfinite(area_of(mesh)));
    for (const ModelPart& part : mesh.parts)
        for (const glm::vec3& normal : part.normals) EXPECT_NEAR(glm::length(normal), 1, 1e-4);

    EXPECT_THAT(error_of(Model::create({.parts = {{.positions = std::vector(3, glm::vec3(1))}}})),
                HasSubstr("every triangle"));
}

TEST(Preparation, SaysWhenAModelIsTooFarFromItsOriginForFloats) {
    ModelSource ball = icosphere();
    ball.nodes = {{.translation = {500'000, 0, 0}}};
    ball.parts[0].node = 0;
    EXPECT_THAT(must(Model::create(ball)).info().notes, Contains(HasSubstr("move it to its origin")));
    ball.nodes[0].translation.x = 100;
    EXPECT_THAT(must(Model::create(ball)).info().notes, IsEmpty());
}

TEST(Preparation, RefusesBadSources) {
    using Source = ModelSource;
    EXPECT_THAT(error_of(Model::create({})), HasSubstr("no triangles"));
    EXPECT_THAT(refusal_after([](Source& s) { s.parts[0].indices[4] = 999; }), HasSubstr("names vertex 999"));
    EXPECT_THAT(refusal_after([](Source& s) { s.parts[0].indices.pop_back(); }),
                HasSubstr("whole triangles"));
    EXPECT_THAT(refusal_after([](Source& s) { s.parts[0].positions[1].x = NAN; }), HasSubstr("finite"));
    EXPECT_THAT(refusal_after([](Source& s) { s.parts[0].uvs.pop_back(); }), HasSubstr("UVs for"));
    EXPECT_THAT(refusal_after([](Source& s) { s.parts[0].material = 0; }), HasSubstr("names material 0"));
    EXPECT_THAT(refusal_after([](Source& s) { s.parts[0].joints[0].x = 2; }), HasSubstr("names joint 2"));
    EXPECT_THAT(refusal_after([](Source& s) { s.nodes[0].parent = 1; }), HasSubstr("own ancestor"));
    EXPECT_THAT(refusal_after([](Source& s) { s.animations[0].channels[0].times_s[1] = 5; }),
                HasSubstr("do not rise"));
    EXPECT_THAT(refusal_after([](Source& s) { s.nodes.resize(max_model_nodes + 1); }),
                HasSubstr("at most 16384"));
    EXPECT_THAT(refusal_after([](Source& s) { s.parts[0].indices.resize(3 * max_model_triangles + 3); }),
                HasSubstr("at most 1048576"));
}

}  // namespace
}  // namespace talus::test
