#include "ogre_material.hpp"

#include <OgreHighLevelGpuProgram.h>
#include <OgreHighLevelGpuProgramManager.h>
#include <OgreMaterialManager.h>
#include <OgreTechnique.h>
#include <OgreTerrain.h>

#include "scene.hpp"

namespace talus::compare {
namespace {

// Ogre feeds the attributes named vertex and uv0. Its coordinates run from the first sample to the last.
constexpr const char* vertex_source = R"(#version 330 core
uniform mat4 clip_from_object;
uniform float half_texel;
in vec4 vertex;
in vec2 uv0;
out vec2 uv;
void main() {
    gl_Position = clip_from_object * vertex;
    uv = half_texel + uv0 * (1.0 - 2.0 * half_texel);
})";

constexpr const char* pixel_source = R"(#version 330 core
uniform sampler2D normals;
uniform vec3 to_sun;
in vec2 uv;
out vec4 color;
void main() {
    vec3 normal = normalize(textureLod(normals, uv, 0.0).xyz * 2.0 - 1.0);
    color = vec4(vec3(0.1 + 0.7 * clamp(dot(normal, to_sun), 0.0, 1.0)), 1.0);
})";

void add_program(Ogre::Pass& pass, const std::string& name, Ogre::GpuProgramType type, const char* source) {
    const auto program =
        Ogre::HighLevelGpuProgramManager::getSingleton().createProgram(name, Ogre::RGN_DEFAULT, "glsl", type);
    program->setSource(source);
    pass.setGpuProgram(type, program);
}

Ogre::MaterialPtr make_material(const Ogre::Terrain& terrain) {
    const std::string& name = terrain.getMaterialName();
    Ogre::MaterialPtr material = Ogre::MaterialManager::getSingleton().create(name, Ogre::RGN_DEFAULT);
    Ogre::Pass& pass = *material->getTechnique(0)->getPass(0);
    add_program(pass, name + "/vertex", Ogre::GPT_VERTEX_PROGRAM, vertex_source);
    add_program(pass, name + "/pixel", Ogre::GPT_FRAGMENT_PROGRAM, pixel_source);

    const auto vertex = pass.getVertexProgramParameters();
    vertex->setNamedAutoConstant("clip_from_object", Ogre::GpuProgramParameters::ACT_WORLDVIEWPROJ_MATRIX);
    vertex->setNamedConstant("half_texel", 0.5f / static_cast<float>(terrain.getSize()));
    const glm::vec3 sun = to_sun();
    pass.getFragmentProgramParameters()->setNamedConstant("to_sun", Ogre::Vector3(sun.x, sun.y, sun.z));

    Ogre::TextureUnitState& normals = *pass.createTextureUnitState();
    normals.setTexture(terrain.getTerrainNormalMap());
    normals.setTextureAddressingMode(Ogre::TAM_CLAMP);
    normals.setTextureFiltering(Ogre::FO_LINEAR, Ogre::FO_LINEAR, Ogre::FO_NONE);
    return material;
}

class PlainProfile final : public Ogre::TerrainMaterialGenerator::Profile {
public:
    explicit PlainProfile(Ogre::TerrainMaterialGenerator* parent) : Profile(parent, "plain", "") {}

    void requestOptions(Ogre::Terrain* terrain) override {
        terrain->_setMorphRequired(false);
        terrain->_setNormalMapRequired(true);
        terrain->_setLightMapRequired(false);
        terrain->_setCompositeMapRequired(false);
    }

    Ogre::MaterialPtr generate(const Ogre::Terrain* terrain) override {
        return terrain->_getMaterial() ? terrain->_getMaterial() : make_material(*terrain);
    }

    bool isVertexCompressionSupported() const override { return false; }
    Ogre::uint8 getMaxLayers(const Ogre::Terrain* /*terrain*/) const override { return 1; }
    Ogre::MaterialPtr generateForCompositeMap(const Ogre::Terrain* /*terrain*/) override { return {}; }
    void setLightmapEnabled(bool /*enabled*/) override {}
    void updateParams(const Ogre::MaterialPtr& /*material*/, const Ogre::Terrain* /*terrain*/) override {}
    void updateParamsForCompositeMap(const Ogre::MaterialPtr& /*material*/,
                                     const Ogre::Terrain* /*terrain*/) override {}
};

class PlainGenerator final : public Ogre::TerrainMaterialGenerator {
public:
    // The base class deletes its profiles.
    PlainGenerator() { mProfiles.push_back(new PlainProfile(this)); }
};

}  // namespace

Ogre::TerrainMaterialGeneratorPtr make_plain_material_generator() {
    return Ogre::TerrainMaterialGeneratorPtr(new PlainGenerator());
}

}  // namespace talus::compare
