#include "model/measures.hpp"

namespace talus::test {
namespace {

class Obj : public testing::Test {
protected:
    std::filesystem::path file_of(const std::string& text) const {
        write_file(folder / "model.OBJ", text);
        return folder / "model.OBJ";
    }

    ModelFile painted_with(const std::string& library) const {
        write_file(folder / "paints.mtl", library);
        return must(read_model(file_of(corners + "mtllib paints.mtl\nusemtl paint\nf 1 2 3\n")));
    }

    ScratchFolder folder;
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
};

TEST_F(Obj, ReadsAFileFromWindows) {
    std::filesystem::create_directory(folder / "my maps");
    write_file(folder / "my maps/old wood.ppm", picture_file({10, 20, 30}));
    write_file(folder / "my crate.mtl",
               "\xEF\xBB\xBFnewmtl old iron\r\nKd 0 0 1\r\nnewmtl old wood\r\n\tmap_Kd -s 1 1 1 my maps\\Old "
               "Wood.ppm \r\n");
    const ModelFile file = must(read_model(
        file_of("\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv\t1 1 0\r\nv 0 1.0e0 0 # last\r\nmtllib my crate.mtl\r\n"
                "vt 0 0.25\r\nvn 0 0 1\r\nusemtl old wood\r\nf -4/-1/-1 -3/-1/-1 \\\r\n -2/-1/-1 -1/-1/-1 # "
                "a quad")));
    EXPECT_THAT(file.notes, IsEmpty());
    const ModelPart& part = file.source.parts.at(0);
    EXPECT_EQ(part.positions, (std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
    EXPECT_EQ(part.indices.size(), 6);
    EXPECT_EQ(part.uvs.at(0), glm::vec2(0, 0.75));
    EXPECT_EQ(part.normals.at(0), glm::vec3(0, 0, 1));
    const ModelMaterial& material = file.source.materials.at(part.material);
    EXPECT_EQ(material.color, glm::vec4(1));
    EXPECT_EQ(material.albedo->values, (std::vector<std::uint8_t>{10, 20, 30, 255}));
}

TEST_F(Obj, CoversConcaveAndLargePolygons) {
    const std::string ell = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\n";
    for (const char* face : {"f 1 2 3 4 5 6", "f 3 4 5 6 1 2", "f 5 4 3 2 1 6"})
        EXPECT_NEAR(area_of(base_mesh_of(file_of(ell + face))), 3, 1e-6) << face;

    std::string disc;
    std::string face = "f";
    for (int degrees = 1; degrees <= 360; ++degrees) {
        disc += fmt::format("v {} {} 0\n", std::cos(glm::radians(1.0 * degrees)),
                            std::sin(glm::radians(1.0 * degrees)));
        face += fmt::format(" {}", degrees);
    }
    EXPECT_NEAR(area_of(base_mesh_of(file_of(disc + face))), 180 * std::sin(glm::radians(1.0)), 1e-5);
}

TEST_F(Obj, MixesFacesWithAndWithoutUvsAndNormals) {
    const TessellatedMesh mesh =
        base_mesh_of(file_of(
            corners + "v 0 0 1\nvt 0 0\nvn 0 0 -1\no a\nf 1//1 3//1 2//1\ng b\nf 1/1 2/1 4/1\ns 1\nf 2 3 4\n"
                      "l 1 2\nf 1 2\no c\nf 1/1 4 3\n"));
    EXPECT_NEAR(volume_of(mesh), 1.0 / 6, 1e-6);
    EXPECT_EQ(unmatched_edges(mesh), 0);
}

TEST_F(Obj, ReadsColoursUpToOneOr255) {
    for (const char* color : {"1 0.2 0", "255 51 0"}) {
        const ModelFile file =
            must(read_model(file_of(fmt::format("v 0 0 0 {0}\nv 1 0 0 {0}\nv 0 1 0 {0}\nf 1 2 3", color))));
        EXPECT_THAT(file.source.parts.at(0).colors.at(0), is_near(glm::vec3(1, 0.0331, 0), 1e-4));
    }
}

TEST_F(Obj, FindsAPictureThatWasMovedBesideIt) {
    write_file(folder / "wood.ppm", picture_file({1, 2, 3}));
    EXPECT_THAT(painted_with("newmtl paint\nmap_Kd C:\\Users\\me\\wood.ppm\n").notes, IsEmpty());
}

TEST_F(Obj, TakesABumpMapOfNormalsForANormalMap) {
    write_file(folder / "normals.ppm", picture_file({128, 128, 255}));
    write_file(folder / "heights.ppm", picture_file({200, 200, 200}));
    const ModelMaterial material =
        painted_with("newmtl paint\nmap_Bump -bm 0.5 normals.ppm\n").source.materials.at(0);
    EXPECT_EQ(material.normal->values.size(), 4);
    EXPECT_EQ(material.normal_scale, 0.5);
    EXPECT_THAT(painted_with("newmtl paint\nbump heights.ppm\n").notes, Contains(HasSubstr("bump maps")));
}

TEST_F(Obj, CutsOutByAMaskOfItsOwn) {
    write_file(folder / "leaf.ppm", picture_file({1, 2, 3}));
    write_file(folder / "mask.ppm", picture_file({40, 40, 40}));
    const ModelMaterial leaf =
        painted_with("newmtl paint\nmap_Kd leaf.ppm\nmap_d mask.ppm\n").source.materials.at(0);
    EXPECT_EQ(leaf.albedo->values, (std::vector<std::uint8_t>{1, 2, 3, 40}));
    EXPECT_EQ(leaf.alpha_cutoff, 0.5);
    EXPECT_EQ(painted_with("newmtl paint\nmap_d mask.ppm\n").source.materials.at(0).albedo->values,
              (std::vector<std::uint8_t>{255, 255, 255, 40}));
}

TEST_F(Obj, HoldsASharedPictureOnce) {
    write_file(folder / "leaf.ppm", picture_file({1, 2, 3}));
    write_file(folder / "mask.ppm", picture_file({40, 40, 40}));
    write_file(folder / "paints.mtl",
               "newmtl a\nmap_Kd leaf.ppm\nnewmtl b\nmap_Kd .\\LEAF.ppm\n"
               "newmtl c\nmap_Kd leaf.ppm\nmap_d mask.ppm\nnewmtl d\nmap_Kd leaf.ppm\nmap_d mask.ppm\n");
    std::string text = corners + "mtllib paints.mtl\n";
    for (const std::string name : {"a", "b", "c", "d"}) text += "usemtl " + name + "\nf 1 2 3\n";
    const std::vector<ModelMaterial> materials = base_mesh_of(file_of(text)).materials;
    ASSERT_EQ(materials.size(), 4);
    EXPECT_EQ(materials[0].albedo.get(), materials[1].albedo.get());
    EXPECT_EQ(materials[2].albedo.get(), materials[3].albedo.get());
    EXPECT_EQ(materials[0].albedo->values.at(3), 255);
    EXPECT_EQ(materials[2].albedo->values.at(3), 40);

    const ScratchFolder copies;
    must(write_mesh(base_mesh_of(file_of(text)), copies / "a.obj"));
    EXPECT_THAT(copies.names(), testing::ElementsAre("a.mtl", "a.obj", "a_albedo0.png", "a_albedo2.png"));
    EXPECT_EQ(base_mesh_of(copies / "a.obj").materials.at(3).albedo->values.at(3), 40);
}

TEST_F(Obj, ListsItsFilesWithThePicturesThatItHasNoUseFor) {
    for (const char* name : {"wood.ppm", "gloss.ppm"}) write_file(folder / name, picture_file({1, 2, 3}));
    EXPECT_THAT(
        painted_with("newmtl paint\nmap_Kd Wood.ppm\nnorm gone.png\nnewmtl spare\nmap_Ks gloss.ppm\n").files,
        testing::UnorderedElementsAre(folder / "model.OBJ", folder / "paints.mtl", folder / "wood.ppm",
                                      folder / "gloss.ppm"));
}

TEST_F(Obj, ReadsShortAndLooseFormsOfMaterials) {
    write_file(folder / "old wood.ppm", picture_file({1, 2, 3}));
    EXPECT_EQ(painted_with("newmtl paint\nKd 0.5 # grey\n").source.materials.at(0).color,
              glm::vec4(0.5, 0.5, 0.5, 1));
    EXPECT_FLOAT_EQ(painted_with("newmtl paint\nNs 250\n").source.materials.at(0).roughness, 0.5f);
    for (const std::string map :
         {"map_kd old wood.ppm", "map_Kd \"old wood.ppm\"", "map_Kd -s 2 old wood.ppm",
          "map_Kd -clamp on -mm 0 1 -o 0 -1 old wood.ppm"})
        EXPECT_EQ(painted_with("newmtl paint\n" + map).source.materials.at(0).albedo->values.size(), 4)
            << map;
}

TEST_F(Obj, PlacesUvsAsTheMaterialSaysWhereverItsLibraryIsNamed) {
    write_file(folder / "paints.mtl", "newmtl plain\nnewmtl Material #24\nmap_Kd -s 2 4 -o 0.5 wood.ppm\n");
    const ModelFile file =
        must(read_model(file_of(corners + "vt 0.25 0.125\nusemtl Material #24\nf 1/1/ 2/1/ 3/1/\n"
                                          "usemtl plain\nf 1/1 2/1 3/1\nmtllib \"paints.mtl\"\n")));
    EXPECT_EQ(file.source.parts.at(0).uvs, std::vector(3, glm::vec2(0.25, 0.875)));
    EXPECT_EQ(file.source.parts.at(1).uvs, std::vector(3, glm::vec2(1, 0.5)));
}

TEST_F(Obj, GeneratesNormalsThatAreNotNumbers) {
    EXPECT_THAT(
        base_mesh_of(file_of(corners + "vn -nan(ind) nan NaN\nf 1//1 2//1 3//1")).parts.at(0).normals.at(0),
        is_near(glm::vec3(0, 0, 1), 1e-6));
}

TEST_F(Obj, NotesWhatIsMissing) {
    EXPECT_THAT(painted_with("newmtl paint\nKd 0,5 0,5 0,5\n").notes,
                Contains(HasSubstr("'Kd 0,5 0,5 0,5'")));
    EXPECT_THAT(
        must(read_model(file_of(corners + "usemtl paint\nf 1 2 3\nf 1 2"))).notes,
        testing::ElementsAre(HasSubstr("fewer than three corners"), "no library has the material paint"));
    EXPECT_THAT(painted_with("newmtl paint\nmap_Kd gone.png\n").notes,
                Contains(HasSubstr("gone.png is left out")));
    EXPECT_THAT(painted_with("newmtl other\n").notes, Contains("no library has the material paint"));
    EXPECT_THAT(must(read_model(file_of("mtllib gone.mtl\nusemtl paint\n" + corners + "f 1 2 3\n"))).notes,
                Contains("the material library gone.mtl is missing"));
}

TEST_F(Obj, LeavesOutARadiancePictureThatIsCutShort) {
    write_file(folder / "sky.hdr",
               "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 16\n" + std::string{2, 2, 0, 16});
    EXPECT_THAT(painted_with("newmtl paint\nmap_Kd sky.hdr\n").notes, Contains(HasSubstr("no PNG")));
}

TEST_F(Obj, RefusesBadFiles) {
    const auto refusal = [&](const std::string& rest) { return refusal_of(file_of(corners + rest)); };
    EXPECT_THAT(refusal(""), HasSubstr("model.OBJ: it has no triangles"));
    EXPECT_THAT(refusal("f 1 2 4"), HasSubstr("names vertex 4, but there are 3"));
    EXPECT_THAT(refusal("f 1 2 -9"), HasSubstr("before the first"));
    EXPECT_THAT(refusal("f 1 2 4294967299"), HasSubstr("line 4"));
    EXPECT_THAT(refusal("f 0 1 2"), HasSubstr("not valid OBJ"));
    EXPECT_THAT(refusal("f 1/5 2/5 3/5"), HasSubstr("names UV 5"));
    EXPECT_THAT(refusal("f 1//5 2//5 3//5"), HasSubstr("names normal 5"));
    EXPECT_THAT(refusal("v nan 0 0\nf 1 2 4"), HasSubstr("line 4"));
    EXPECT_THAT(refusal("v 1,5 0 0\nf 1 2 4"), HasSubstr("line 4"));
    for (const char* line : {"v 1 0 -", "v 1 0", "vt 0,5 0,5", "f 1 2 3.5", "f 1 2 /"})
        EXPECT_THAT(refusal(line), HasSubstr("line 4")) << line;
    EXPECT_THAT(refusal("v 1e30 0 0\nf 1 2 4"), HasSubstr("up to 1e+09"));
    EXPECT_THAT(refusal_of(file_of({"v\0 \0", 4})), HasSubstr("UTF-8"));
    EXPECT_THAT(refusal_of(folder / "gone.obj"), HasSubstr("gone.obj"));
    EXPECT_THAT(refusal_of(folder / "model.fbx"), HasSubstr(".glb, .gltf or .obj"));
}

TEST_F(Obj, TakesFacesAboveTheirVertices) {
    EXPECT_NEAR(area_of(base_mesh_of(file_of("f 1 2 3\r" + corners))), 0.5, 1e-6);
}

TEST_F(Obj, ThatIsMutatedGivesAModelOrNamesTheFile) {
    write_file(folder / "a.ppm", picture_file({1, 2, 200}));
    const std::array<std::string, 2> specimens{
        "mtllib a.mtl\n" + corners +
            "v 1 1 0 9 9 9\nvt 0 1\nvn 0 0 1\nusemtl a\nf 1/1/1 2/-1/1 \\\n4/1/1 -2/1/1\nf 1//1 2 3\n",
        "Ns 9\nnewmtl a\nKd 1 0.5 0\nPr 0.5\nmap_Kd -s 2 2 -clamp on a.ppm\nbump -bm 2 a.ppm\nmap_d -mm 0 1 "
        "./a.ppm\n"};
    const std::vector<std::string> splices{"",
                                           " ",
                                           "\n",
                                           "\r",
                                           "\\\n",
                                           "#",
                                           "/",
                                           "-",
                                           "0",
                                           "7",
                                           "e38",
                                           "e400",
                                           "nan",
                                           "2147483647",
                                           "-2147483648",
                                           "\nf ",
                                           "\nusemtl ",
                                           " -o ",
                                           std::string(1, '\0')};
    std::mt19937 random(16);
    int read_count = 0;
    for (int round = 0; round < 1000; ++round) {
        std::array texts = specimens;
        for (auto edits = 1 + random() % 3; edits > 0; --edits) {
            std::string& text = texts[random() % 2];
            const std::size_t at = random() % text.size();
            const std::size_t length = random() % 3;
            text.replace(at, length, splices[random() % splices.size()]);
        }
        write_file(folder / "a.mtl", texts[1]);
        read_count += expect_model_or_refusal(folder / "fuzzed.obj", texts[0]) ? 1 : 0;
    }
    EXPECT_GT(read_count, 200);
}

TEST_F(Obj, RefusesWhatIsTooLarge) {
    std::string face = "\nf";
    for (int corner = 0; corner < 1024; ++corner) face += " 1";
    EXPECT_THAT(refusal_of(file_of(corners + face + " 1")), HasSubstr("up to 1024"));
    std::string faces;
    for (int count = 0; count < 1030; ++count) faces += face;
    EXPECT_THAT(refusal_of(file_of(corners + faces)), HasSubstr("more than 1048576 triangles"));
    std::filesystem::resize_file(file_of(corners), (1 << 30) + 1);
    EXPECT_THAT(refusal_of(folder / "model.OBJ"), HasSubstr("larger than 1 GiB"));
}

}  // namespace
}  // namespace talus::test
