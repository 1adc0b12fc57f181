#include <cctype>

#include "model/measures.hpp"

namespace talus::test {
namespace {

/// A unit square that faces +z. Its positions are interleaved with UVs of normalised shorts. The last buffer
/// view and accessor are spare.
constexpr const char* square_json = R"({
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}],
    "images": [{"uri": "red%20paint.ppm"}],
    "buffers": [{"uri": "square.bin", "byteLength": 84}],
    "bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16},
                    {"buffer": 0, "byteOffset": 64, "byteLength": 6},
                    {"buffer": 0, "byteOffset": 72, "byteLength": 12}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 12, "componentType": 5123, "normalized": true, "count": 4,
                   "type": "VEC2"},
                  {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"},
                  {"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"}]
})";

std::string glb_of(std::string json) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = static_cast<std::uint32_t>(json.size());
    const std::array<std::uint32_t, 5> header{0x46546C67, 2, 20 + size, size, 0x4E4F534A};
    return std::string(reinterpret_cast<const char*>(&header), 20) + json;
}

class Gltf : public testing::Test {
protected:
    using Changes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

    Gltf() {
        struct Vertex {
            glm::vec3 position;
            glm::u16vec2 uv;
        };
        struct Buffer {
            std::array<Vertex, 4> vertices{{{{0, 0, 0}, {0, 65535}},
                                            {{1, 0, 0}, {65535, 65535}},
                                            {{0, 1, 0}, {0, 0}},
                                            {{1, 1, 0}, {65535, 0}}}};
            std::array<std::uint8_t, 8> indices{0, 1, 2, 3, 2, 1};
            glm::vec3 spare{3, 3, 0};
        };
        const Buffer buffer;
        write_file(folder / "square.bin", {reinterpret_cast<const char*>(&buffer), sizeof buffer});
        write_file(folder / "red paint.ppm", picture_file({255, 0, 0}));
    }

    /// Each change replaces the first place where its text stands.
    std::filesystem::path square_with(Changes changes) const {
        std::string json = square_json;
        for (const auto& [before, after] : changes) json.replace(json.find(before), before.size(), after);
        write_file(folder / "square.gltf", json);
        return folder / "square.gltf";
    }

    ScratchFolder folder;
};

TEST_F(Gltf, ReadsStridedAndNormalisedAccessors) {
    const ModelFile file = must(read_model(square_with({})));
    EXPECT_THAT(file.notes, IsEmpty());
    const ModelPart& part = file.source.parts.at(0);
    EXPECT_EQ(part.positions, (std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}));
    EXPECT_EQ(part.uvs, (std::vector<glm::vec2>{{0, 1}, {1, 1}, {0, 0}, {1, 0}}));
    EXPECT_EQ(part.indices, (std::vector<std::uint32_t>{0, 1, 2, 3, 2, 1}));
    EXPECT_EQ(file.source.materials.at(0).albedo->values, (std::vector<std::uint8_t>{255, 0, 0, 255}));
}

TEST_F(Gltf, ReadsSparseAccessors) {
    constexpr const char* sparse = R"("VEC3", "sparse": {"count": 1, "values": {"bufferView": 2},
        "indices": {"bufferView": 1, "byteOffset": 3, "componentType": 5121}})";
    EXPECT_EQ(must(read_model(square_with({{R"("VEC3")", sparse}}))).source.parts.at(0).positions,
              (std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {3, 3, 0}}));
    // With no view, the rest are zeros.
    EXPECT_EQ(must(read_model(square_with({{R"("VEC3")", sparse}, {R"("bufferView": 0,)", ""}})))
                  .source.parts.at(0)
                  .positions,
              (std::vector<glm::vec3>{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {3, 3, 0}}));
}

TEST_F(Gltf, ReadsSparseIndicesWithNoView) {
    // The first four indices are replaced by 2, 3, 2 and 1. The other two stay 0.
    const ModelFile file = must(read_model(
        square_with({{R"({"bufferView": 1, "componentType": 5121, "count": 6)",
                      R"({"sparse": {"count": 4, "indices": {"bufferView": 1, "componentType": 5121},
                       "values": {"bufferView": 1, "byteOffset": 2}}, "componentType": 5121, "count": 6)"}})));
    EXPECT_EQ(file.source.parts.at(0).indices, (std::vector<std::uint32_t>{2, 3, 2, 1, 0, 0}));
}

TEST_F(Gltf, ReadsIntegersHoweverTheyAreWritten) {
    const ModelPart expected = must(read_model(square_with({}))).source.parts.at(0);
    for (const char* ending : {".0", "e0"}) {
        std::string json;
        for (const char next : std::string_view(square_json)) {
            if ((next == ',' || next == ']' || next == '}') && std::isdigit(json.back()) != 0) json += ending;
            json += next;
        }
        write_file(folder / "decimal.gltf", json);
        write_file(folder / "decimal.glb", glb_of(json));
        for (const char* name : {"decimal.gltf", "decimal.glb"}) {
            const ModelSource source = must(read_model(folder / name)).source;
            EXPECT_EQ(source.parts.at(0).uvs, expected.uvs);
            EXPECT_EQ(source.parts.at(0).indices, expected.indices);
            EXPECT_FALSE(source.materials.at(0).albedo.empty());
        }
    }
    for (const std::string wrong : {"12.5", "-12", "\"12\"", "1e30"})
        EXPECT_THAT(refusal_of(square_with({{R"("byteOffset": 12)", R"("byteOffset": )" + wrong}})),
                    HasSubstr("for \"byteOffset\", which takes a whole number"));
}

TEST_F(Gltf, HoldsASharedPictureOnce) {
    // By one texture, by two images of one file, and by a copy of that file.
    std::filesystem::copy_file(folder / "red paint.ppm", folder / "copy.ppm");
    std::string primitives;
    std::string materials;
    for (int i = 1; i < 4; ++i) {
        primitives +=
            R"({"attributes": {"POSITION": 0}, "indices": 2, "material": )" + std::to_string(i) + "},";
        materials +=
            R"(, {"pbrMetallicRoughness": {"baseColorTexture": {"index": )" + std::to_string(i - 1) + "}}}";
    }
    const TessellatedMesh mesh = base_mesh_of(
        square_with({{R"({"index": 0}}})", R"({"index": 0}}})" + materials},
                     {R"("primitives": [)", R"("primitives": [)" + primitives},
                     {R"({"source": 0})", R"({"source": 0}, {"source": 1}, {"source": 2})"},
                     {R"(.ppm"})", R"(.ppm"}, {"uri": "red%20paint.ppm"}, {"uri": "copy.ppm"})"}}));
    ASSERT_EQ(mesh.materials.size(), 4);
    EXPECT_EQ(mesh.materials[0].albedo->values, (std::vector<std::uint8_t>{255, 0, 0, 255}));
    for (const ModelMaterial& material : mesh.materials)
        EXPECT_EQ(material.albedo.get(), mesh.materials[0].albedo.get());

    must(write_mesh(mesh, folder / "again.glb"));
    const std::string written = read_file(folder / "again.glb");
    EXPECT_EQ(written.find("IHDR"), written.rfind("IHDR"));
    EXPECT_FALSE(base_mesh_of(folder / "again.glb").materials.at(3).albedo.empty());
}

TEST_F(Gltf, ListsItsFiles) {
    write_file(folder / "unused.ppm", picture_file({0, 0, 0}));
    EXPECT_THAT(must(read_model(square_with(
                         {{R"(.ppm"})", R"(.ppm"}, {"uri": "UNUSED.ppm"}, {"uri": "gone.png"})"}})))
                    .files,
                testing::UnorderedElementsAre(folder / "square.gltf", folder / "square.bin",
                                              folder / "red paint.ppm", folder / "unused.ppm"));
}

TEST_F(Gltf, TakesPicturesFromAnywhereButBuffersOnlyFromItsFolder) {
    const ScratchFolder elsewhere;
    for (const char* name : {"square.bin", "red paint.ppm"}) copy_file(folder / name, elsewhere / name);
    EXPECT_THAT(must(read_model(square_with({{"red%20paint", (elsewhere / "red paint").string()}}))).notes,
                IsEmpty());
    create_symlink(elsewhere / "square.bin", folder / "link.bin");
    for (const std::filesystem::path& name :
         {elsewhere / "square.bin", relative(elsewhere / "square.bin", folder / "."), {"link.bin"}})
        EXPECT_THAT(refusal_of(square_with({{"square.bin", name.string()}})),
                    HasSubstr("outside its own folder"))
            << name;
}

TEST_F(Gltf, ReadsStripsAndFans) {
    const auto indices = [&](const char* instead) {
        return must(read_model(square_with({{R"("indices": 2)", instead}}))).source.parts.at(0).indices;
    };
    EXPECT_EQ(indices(R"("mode": 5)"), (std::vector<std::uint32_t>{0, 1, 2, 1, 3, 2}));
    EXPECT_EQ(indices(R"("mode": 6, "indices": 3)"), (std::vector<std::uint32_t>{1, 2, 0, 2, 3, 0}));
}

TEST_F(Gltf, KeepsTheFrontOfAMirroredNode) {
    for (const char* nodes :
         {R"({"children": [1], "translation": [0, 0, 3]}, {"mesh": 0, "scale": [-2, 1, 1]})",
          R"({"mesh": 0, "matrix": [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 3, 1]})"}) {
        const TessellatedMesh mesh = base_mesh_of(square_with({{R"({"mesh": 0})", nodes}}));
        EXPECT_THAT(box_of(mesh).low_m, is_near(glm::vec3(-2, 0, 3), 1e-6));
        EXPECT_THAT(mesh.parts.at(0).normals.at(0), is_near(glm::vec3(0, 0, 1), 1e-6));
        // Of the pyramid from the origin, which is positive if the square faces away.
        EXPECT_NEAR(volume_of(mesh), 2, 1e-6);
    }
}

TEST_F(Gltf, SkinsAndAnimatesAsItsJointsSay) {
    struct Rig {
        glm::mat4 hinge_from_rest{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {-1, 0, 0, 1}};
        std::array<glm::vec4, 2> rotations{{{0, 0, 0, 1}, {0, 0, 1, 0}}};
        std::array<float, 2> times_s{0, 2};
        std::array<std::uint8_t, 16> weights{255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0};
    };
    const Rig rig;
    write_file(folder / "rig.bin", {reinterpret_cast<const char*>(&rig), sizeof rig});
    const ModelFile file = must(read_model(square_with(
        {{R"("nodes": [0]}],)", R"("nodes": [0, 1]}], "skins": [{"joints": [2], "inverseBindMatrices": 4}],
            "animations": [{"samplers": [{"input": 6, "output": 5}],
                            "channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}}]}],)"},
         // The place of a skinned mesh's own node must not count.
         {R"({"mesh": 0})", R"({"mesh": 0, "skin": 0, "translation": [9, 9, 9]},
            {"children": [2], "translation": [0, 0, 5]}, {"translation": [1, 0, 0]})"},
         {R"("POSITION": 0)", R"("POSITION": 0, "WEIGHTS_0": 7, "JOINTS_0": 8)"},
         {"84}", R"(84}, {"uri": "rig.bin", "byteLength": 120})"},
         {"12}]", R"(12}, {"buffer": 1, "byteLength": 120}])"},
         {R"("SCALAR"}])", R"("SCALAR"}, {"bufferView": 3, "componentType": 5126, "count": 1, "type": "MAT4"},
            {"bufferView": 3, "byteOffset": 64, "componentType": 5126, "count": 2, "type": "VEC4"},
            {"bufferView": 3, "byteOffset": 96, "componentType": 5126, "count": 2, "type": "SCALAR"},
            {"bufferView": 3, "byteOffset": 104, "componentType": 5121, "normalized": true, "count": 4,
             "type": "VEC4"}, {"componentType": 5121, "count": 4, "type": "VEC4"}])"}})));
    Instance instance = at_factor(file.source, 1);
    instance.playback.animation = 0;
    // It has turned by 60 degrees about its corner at x = 1.
    const std::vector<glm::vec3> posed = positions_of(must(tessellate(instance, 2.0 / 3)));
    const double sine = std::sqrt(0.75);
    for (const glm::dvec3 corner : {glm::dvec3(1, 0, 5), {0.5, -sine, 5}, {1 - sine, 0.5, 5}})
        EXPECT_THAT(posed, Contains(is_near(corner, 1e-5)));
}

TEST_F(Gltf, TransformsUvs) {
    const ModelFile file = must(read_model(square_with({{R"({"index": 0})", R"({"index": 0, "extensions":
        {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 3]}}})"}})));
    EXPECT_EQ(file.source.parts.at(0).uvs.at(1), glm::vec2(2.5, 3));
}

TEST_F(Gltf, KeepsItsSamplerThroughAnExport) {
    const Sampling expected{Wrapping::clamp, Wrapping::mirror, true};
    const TessellatedMesh mesh = base_mesh_of(square_with(
        {{R"({"source": 0}])",
          R"({"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}])"}}));
    EXPECT_EQ(mesh.materials.at(0).sampling, expected);
    must(write_mesh(mesh, folder / "again.glb"));
    EXPECT_EQ(base_mesh_of(folder / "again.glb").materials.at(0).sampling, expected);
}

TEST_F(Gltf, ReadsFilesFromWindows) {
    std::filesystem::create_directory(folder / "maps");
    write_file(folder / "maps/green.ppm", picture_file({0, 255, 0}));
    const ModelFile file = must(
        read_model(square_with({{"{\n", "\xEF\xBB\xBF{\r\n"}, {"red%20paint.ppm", R"(maps\\Green.PPM)"}})));
    EXPECT_EQ(file.source.materials.at(0).albedo->values.at(1), 255);
}

TEST_F(Gltf, NotesWhatItLeavesOut) {
    const auto notes = [&](Changes changes) {
        const ModelFile file = must(read_model(square_with(changes)));
        must(Model::create(file.source));
        return file.notes;
    };
    write_file(folder / "huge.ppm", "P6 9000 9000 255\n");
    EXPECT_THAT(notes({{"red%20paint", "gone"}}),
                Contains(HasSubstr("gone.ppm is left out: its file is missing")));
    EXPECT_THAT(notes({{"red%20paint.ppm", "square.gltf"}}), Contains(HasSubstr("no PNG")));
    EXPECT_THAT(notes({{"red%20paint", "huge"}}), Contains(HasSubstr("up to 8192")));
    EXPECT_THAT(notes({{R"("source": 0)", R"("source": 7)"}}), Contains(HasSubstr("names image 7")));
    EXPECT_THAT(notes({{"{", R"({"extensionsUsed": ["KHR_materials_sheen"],)"}}),
                Contains("the extension KHR_materials_sheen is ignored"));
    EXPECT_THAT(
        notes(
            {{"{",
              R"({"extensionsUsed": ["KHR_materials_unlit"], "extensionsRequired": ["KHR_materials_unlit"],)"}}),
        Contains("the extension KHR_materials_unlit is ignored"));
    const ModelFile bare = must(read_model(square_with({{R"(, "TEXCOORD_0": 1)", ""}})));
    EXPECT_THAT(must(Model::create(bare.source)).info().notes, Contains(HasSubstr("no UVs")));
}

TEST_F(Gltf, RefusesBadFiles) {
    const auto refusal = [&](std::string_view before, std::string_view after) {
        return refusal_of(square_with({{before, after}}));
    };
    EXPECT_THAT(refusal("{", R"({"extensionsRequired": ["KHR_draco_mesh_compression"],)"),
                HasSubstr("requires the extension KHR_draco_mesh_compression"));
    EXPECT_THAT(refusal("2.0", "1.0"), HasSubstr("export it as glTF 2.0"));
    EXPECT_THAT(refusal("{", "solid"), HasSubstr("square.gltf: it is not valid glTF"));
    EXPECT_THAT(refusal("{", std::string(100'000, '[')), HasSubstr("not valid glTF"));
    EXPECT_THAT(refusal("{", R"({"extras": )" + std::string(100'000, '[') + std::string(100'000, ']') + ","),
                HasSubstr("nested"));
    EXPECT_THAT(refusal("square.bin", "gone.bin"), HasSubstr("gone.bin"));
    EXPECT_THAT(refusal(R"("count": 4)", R"("count": 3)"), HasSubstr("names vertex 3, but there are 3"));
    EXPECT_THAT(refusal(R"("count": 4)", R"("count": 4000000000000)"), HasSubstr("beyond its buffer view"));
    EXPECT_THAT(refusal(R"("byteLength": 64)", R"("byteLength": 640)"), HasSubstr("beyond its buffer"));
    EXPECT_THAT(refusal(R"("POSITION": 0)", R"("POSITION": 9)"), HasSubstr("names accessor 9"));
    EXPECT_THAT(refusal(R"("POSITION": 0)", R"("POSITION": 1)"), HasSubstr("does not suit POSITION"));
    EXPECT_THAT(refusal(R"("material": 0)", R"("material": 4)"), HasSubstr("names material 4"));
    EXPECT_THAT(refusal(R"("material": 0)", R"("mode": 1)"), HasSubstr("no triangles"));
    EXPECT_THAT(refusal(R"("mesh": 0)", R"("mesh": 0, "children": [0])"), HasSubstr("own ancestor"));
    EXPECT_THAT(refusal_of(square_with({{R"("bufferView": 0, "componentType": 5126, "count": 4)",
                                         R"("componentType": 5126, "count": 3000000000)"},
                                        {R"("indices": 2)", R"("mode": 4)"}})),
                HasSubstr("more than 1048576 triangles"));
}

TEST_F(Gltf, GivesAModelOrAnErrorWhateverNumberIsWrong) {
    const std::string json = square_json;
    for (std::size_t place = 1; place < json.size(); ++place) {
        if (std::isdigit(json[place]) == 0 || (json[place - 1] != ' ' && json[place - 1] != '[')) continue;
        const std::size_t length = json.find_first_not_of("0123456789", place) - place;
        for (const char* number : {"-2", "0", "3", "2147483647"}) {
            write_file(folder / "wrong.gltf", std::string(json).replace(place, length, number));
            const Result<ModelFile> file = read_model(folder / "wrong.gltf");
            if (!file) {
                EXPECT_THAT(file.error().message, HasSubstr("wrong.gltf"));
            } else if (const Result<Model> model = Model::create(file->source)) {
                EXPECT_TRUE(std::isfinite(area_of(base_mesh_of(folder / "wrong.gltf")))) << place;
            }
        }
    }
}

TEST_F(Gltf, ThatIsMutatedGivesAModelOrNamesTheFile) {
    // Whole values are swapped, so that most documents get past the JSON parser.
    const std::vector<std::string> values{"1.0",
                                          "2e0",
                                          "0.5",
                                          "-1",
                                          "-0.0",
                                          "1e400",
                                          "4294967296",
                                          "null",
                                          "true",
                                          "\"\"",
                                          "\"red%20paint.ppm\"",
                                          "\"data:image/png;base64,AA\"",
                                          "[]",
                                          "{}",
                                          "[[0]]",
                                          R"([{"uri": 7}])",
                                          R"(1, "sparse": {"count": 1})",
                                          R"(0, "bufferView": {})",
                                          R"(0, "source": 1)",
                                          "\"\xFF\"",
                                          "}"};
    const std::string specimen = read_file(
        square_with({{R"(.ppm"})", R"(.ppm"}, {"uri": "red%20paint.ppm"})"},
                     {R"({"bufferView": 1, "componentType": 5121, "count": 6)",
                      R"({"sparse": {"count": 4, "indices": {"bufferView": 1, "componentType": 5121},
             "values": {"bufferView": 1, "byteOffset": 2}}, "componentType": 5121, "count": 6)"}}));
    std::mt19937 random(16);
    int read_count = 0;
    for (int round = 0; round < 1000; ++round) {
        std::string json = specimen;
        for (auto edits = 1 + random() % 2; edits > 0; --edits) {
            const std::size_t colon = json.find(": ", random() % json.size());
            if (colon == std::string::npos) continue;
            std::size_t end = colon + 2;
            for (int depth = 0; end < json.size() && (depth > 0 || (json[end] != ',' && json[end] != '}'));
                 ++end)
                depth +=
                    json[end] == '[' || json[end] == '{' ? 1 : -int{json[end] == ']' || json[end] == '}'};
            json.replace(colon + 2, end - colon - 2, values[random() % values.size()]);
        }
        read_count +=
            expect_model_or_refusal(folder / "fuzzed.gltf", round % 2 == 0 ? json : glb_of(json)) ? 1 : 0;
    }
    EXPECT_GT(read_count, 30);
}

TEST_F(Gltf, RefusesABinaryFileThatIsCutShort) {
    must(write_mesh(base_mesh_of(square_with({})), folder / "whole.glb"));
    const std::string bytes = read_file(folder / "whole.glb");
    for (std::size_t size = 4; size < bytes.size(); size += 13) {
        write_file(folder / "cut.glb", bytes.substr(0, size));
        EXPECT_THAT(refusal_of(folder / "cut.glb"), HasSubstr("cut short"));
    }
}

}  // namespace
}  // namespace talus::test
