#include "model/measures.hpp"
#include "support/process.hpp"

namespace talus::test {
namespace {

class MeshWriting : public testing::Test {
protected:
    MeshWriting() {
        ModelSource cube = hard_cube();
        cube.materials[0].albedo =
            Bitmap8{.size_px = {2, 1}, .channels = 4, .values = {1, 2, 3, 4, 5, 6, 7, 8}};
        cube.materials[0].normal = Bitmap8{.size_px = {1, 1}, .channels = 3, .values = {128, 128, 255}};
        cube.parts[1].colors.assign(4, {1, 0, 0, 1});
        Instance instance =
            at_factor(cube, 5, PatchShape::pn,
                      {.displacement = {.kind = DisplacementKind::scalar, .map = random_map(8, 1, 1)}});
        instance.position_m = {10, 20, 30};
        mesh = must(tessellate(instance));
    }

    void expect_same_shape(const TessellatedMesh& read) const {
        EXPECT_EQ(triangle_count(read), triangle_count(mesh));
        EXPECT_EQ(unmatched_edges(read), 0);
        EXPECT_NEAR(volume_of(read), volume_of(mesh), 1e-4);
        EXPECT_THAT(box_of(read).low_m, is_near(box_of(mesh).low_m, 1e-5));
    }

    ScratchFolder folder;
    TessellatedMesh mesh;
};

TEST_F(MeshWriting, KeepsShapeAndMaterials) {
    for (const char* name : {"my cube.glb", "my cube.gltf", "my cube.obj", "two\nlines.obj"}) {
        SCOPED_TRACE(name);
        must(write_mesh(mesh, folder / name));
        EXPECT_THAT(must(read_model(folder / name)).notes, IsEmpty());
        const TessellatedMesh read = base_mesh_of(folder / name);
        expect_same_shape(read);
        ASSERT_EQ(read.materials.size(), 6);
        EXPECT_EQ(read.materials[0].albedo->values, mesh.materials[0].albedo->values);
        EXPECT_EQ(read.materials[0].normal->values, mesh.materials[0].normal->values);
        EXPECT_EQ(read.materials[3].color, mesh.materials[3].color);
        EXPECT_EQ(read.parts[1].colors.at(0), glm::vec4(1, 0, 0, 1));
        // This side's picture stands upright, with u along x.
        const ModelPart& front = read.parts[4];
        for (std::size_t i = 0; i < front.uvs.size(); ++i)
            ASSERT_THAT(front.positions[i],
                        is_near(glm::vec3(9 + 2 * front.uvs[i].x, 21 - 2 * front.uvs[i].y, 31), 0.04));
    }
}

TEST_F(MeshWriting, IsReadByAssimp) {
    for (const char* name : {"cube.glb", "cube.gltf", "cube.obj"}) {
        SCOPED_TRACE(name);
        must(write_mesh(mesh, folder / name));
        Process assimp({"assimp", "export", folder / name, folder / "theirs.obj"});
        ASSERT_EQ(assimp.wait(), 0) << assimp.out() << assimp.err();
        expect_same_shape(base_mesh_of(folder / "theirs.obj"));
    }
}

TEST_F(MeshWriting, LeavesTheOlderFileOnAFullDisk) {
    for (const char* name : {"cube.glb", "cube.obj"}) {
        write_file(folder / name, "older");
        const FileSizeLimit limit(2000);
        EXPECT_THAT(error_of(write_mesh(mesh, folder / name)), HasSubstr("free some space"));
        EXPECT_EQ(read_file(folder / name), "older");
    }
    EXPECT_EQ(folder.names(), (std::vector<std::string>{"cube.glb", "cube.obj"}));
}

TEST_F(MeshWriting, RefusesBadNamesAndMeshes) {
    EXPECT_THAT(error_of(write_mesh(mesh, folder / "cube.stl")), HasSubstr(".glb, .gltf or .obj"));
    EXPECT_THAT(error_of(write_mesh(mesh, folder / "no/cube.obj")), HasSubstr("make its folder"));
    EXPECT_THAT(error_of(write_mesh({}, folder / "cube.glb")), HasSubstr("no parts"));
    mesh.parts[0].indices[0] = 100'000;
    EXPECT_THAT(error_of(write_mesh(mesh, folder / "cube.glb")), HasSubstr("indices"));
    EXPECT_THAT(folder.names(), IsEmpty());
}

}  // namespace
}  // namespace talus::test
