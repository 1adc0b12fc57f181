#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <thread>

#include <GL/gl.h>
#include <OgreCamera.h>
#include <OgreHardwarePixelBuffer.h>
#include <OgreLogManager.h>
#include <OgreRenderTexture.h>
#include <OgreRenderWindow.h>
#include <OgreRoot.h>
#include <OgreTerrain.h>
#include <OgreTextureManager.h>
#include <OgreViewport.h>
#include <dlfcn.h>

#include "contender.hpp"
#include "core/failure.hpp"
#include "core/stopwatch.hpp"
#include "ogre_material.hpp"
#include "scene.hpp"

namespace talus::compare {
namespace {

constexpr double most_loading_ms = 120'000;

void check_shape(const GridShape& shape) {
    constexpr int most_samples = 16'385;
    if (shape.width != shape.height || shape.spacing_m.x != shape.spacing_m.y || shape.width < 129 ||
        shape.width > most_samples || !std::has_single_bit(static_cast<unsigned>(shape.width - 1)))
        fail("Ogre needs a square world with 2^n + 1 samples a side, from 129 to {}", most_samples);
}

/// Without a log made beforehand, Ogre prints its own to stdout.
std::unique_ptr<Ogre::LogManager> make_silent_log() {
    auto logs = std::make_unique<Ogre::LogManager>();
    logs->createLog("", true, false, true);
    return logs;
}

/// Ogre unloads its plugins as an exception unwinds, and with them the code that destroys that exception.
void keep_plugin_loaded() {
    void* plugin = dlopen(TALUS_OGRE_PLUGIN ".so", RTLD_LAZY | RTLD_NODELETE);
    if (!plugin) fail("cannot load Ogre's plugin '{}.so'; reinstall Ogre", TALUS_OGRE_PLUGIN);
    dlclose(plugin);
}

std::unique_ptr<Ogre::Root> start_ogre() {
    keep_plugin_loaded();
    auto root = std::make_unique<Ogre::Root>("", "", "");
    root->loadPlugin(TALUS_OGRE_PLUGIN);
    root->setRenderSystem(root->getAvailableRenderers().at(0));
    // As Talus has it. Ordinary depth is too coarse for a camera at head height that sees 60 km.
    root->getRenderSystem()->setConfigOption("Reversed Z-Buffer", "Yes");
    root->initialise(false);
    // It only holds the OpenGL context. Frames go to a texture, so that Ogre does not pay to present them.
    const Ogre::NameValuePairList hidden{{"hidden", "true"}};
    root->createRenderWindow("talus_compare", 16, 16, false, &hidden)->setAutoUpdated(false);
    return root;
}

Ogre::RenderTarget& make_srgb_target(glm::ivec2 size_px) {
    const Ogre::TexturePtr texture = Ogre::TextureManager::getSingleton().createManual(
        "canvas", Ogre::RGN_DEFAULT, Ogre::TEX_TYPE_2D, size_px.x, size_px.y, 0, Ogre::PF_BYTE_RGBA,
        Ogre::TU_RENDERTARGET, nullptr, true);
    return *texture->getBuffer()->getRenderTarget();
}

void prepare_terrain(Ogre::Terrain& terrain, const World& world, bool default_batches) {
    Grid<float> heights_m = read_heights_m(world);
    // Ogre's row 0 is at +z.
    for (int north = 0, south = heights_m.height() - 1; north < south; ++north, --south)
        std::swap_ranges(&heights_m(0, north), &heights_m(0, north + 1), &heights_m(0, south));

    Ogre::Terrain::ImportData data;
    data.terrainSize = static_cast<Ogre::uint16>(heights_m.width());
    data.worldSize = static_cast<float>(world.info().shape.extent_m().x);
    data.pos = {data.worldSize / 2, 0, data.worldSize / 2};
    data.inputFloat = heights_m.values().data();
    if (!default_batches) {
        // Small batches follow the ground more closely, and a software driver pays for triangles, not for
        // draws. With a largest batch of 9, Ogre no longer refines at all.
        data.minBatchSize = 5;
        data.maxBatchSize = 17;
    }
    if (!terrain.prepare(data)) fail("Ogre could not prepare its terrain");
}

class OgreContender final : public Contender {
public:
    OgreContender(const World& world, const ContenderSettings& settings)
        : logs_(make_silent_log()),
          root_(start_ogre()),
          target_(make_srgb_target(settings.size_px)),
          scene_(*root_->createSceneManager()),
          camera_(*scene_.createCamera("camera")),
          camera_node_(*scene_.getRootSceneNode()->createChildSceneNode()),
          terrain_(&scene_) {
        camera_node_.attachObject(&camera_);
        camera_.setFarClipDistance(0);  // None.
        target_.addViewport(&camera_)->setBackgroundColour(Ogre::ColourValue::ZERO);

        options_.setMaxPixelError(static_cast<float>(pixel_error));
        options_.setDefaultMaterialGenerator(make_plain_material_generator());
        prepare_terrain(terrain_, world, settings.ogre_default_batches);
        terrain_.load(0, true);
        finish_loading();
    }

    std::string description() const override {
        return fmt::format("Ogre {}.{}.{} Terrain, batches of {} to {}, on {}", OGRE_VERSION_MAJOR,
                           OGRE_VERSION_MINOR, OGRE_VERSION_PATCH, terrain_.getMinBatchSize(),
                           terrain_.getMaxBatchSize(),
                           root_->getRenderSystem()->getCapabilities()->getDeviceName());
    }

    DrawnFrame draw(const Camera& camera) override {
        aim(camera);
        // The terrain chooses its levels anew only in a new frame, so updating the target is not enough.
        root_->renderOneFrame();
        glFinish();
        return {.triangles = target_.getStatistics().triangleCount};
    }

    Picture picture(const Camera& camera) override {
        draw(camera);
        Picture result{.size_px = camera.size_px};
        result.color.resize(std::size_t{4} * camera.size_px.x * camera.size_px.y);
        const Ogre::PixelBox pixels(camera.size_px.x, camera.size_px.y, 1, Ogre::PF_BYTE_RGBA,
                                    result.color.data());
        target_.copyContentsToMemory(pixels, pixels);
        return result;
    }

private:
    /// Normals are made on other threads, whose time would be charged to whichever contender is drawing.
    void finish_loading() {
        const Stopwatch waited;
        while (terrain_.isDerivedDataUpdateInProgress() || !terrain_.isLoaded() ||
               terrain_.getHighestLodLoaded() != 0) {
            if (waited.elapsed_ms() > most_loading_ms) fail("Ogre did not finish loading its terrain");
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            root_->getWorkQueue()->processResponses();
        }
    }

    void aim(const Camera& camera) {
        const glm::vec3 eye_m(camera.eye_m);
        const glm::qua<float> turn(camera.world_from_view);
        const glm::vec2 half_tangents(glm::dvec2(camera.size_px) / (2.0 * camera.focal_px));
        camera_node_.setPosition(eye_m.x, eye_m.y, eye_m.z);
        camera_node_.setOrientation(turn.w, turn.x, turn.y, turn.z);
        camera_.setFOVy(Ogre::Radian(2 * std::atan(half_tangents.y)));
        camera_.setNearClipDistance(static_cast<float>(camera.near_m));
        camera_.setAspectRatio(half_tangents.x / half_tangents.y);
    }

    std::unique_ptr<Ogre::LogManager> logs_;
    std::unique_ptr<Ogre::Root> root_;  // It owns the next four.
    Ogre::RenderTarget& target_;
    Ogre::SceneManager& scene_;
    Ogre::Camera& camera_;
    Ogre::SceneNode& camera_node_;
    Ogre::TerrainGlobalOptions options_;
    Ogre::Terrain terrain_;
};

}  // namespace

std::unique_ptr<Contender> make_ogre(const World& world, const ContenderSettings& settings) {
    check_shape(world.info().shape);
    try {
        return std::make_unique<OgreContender>(world, settings);
    } catch (const Ogre::RenderingAPIException& error) {
        fail("{}; Ogre needs an X display with OpenGL 3.3, such as xvfb-run gives", error.getDescription());
    }
}

}  // namespace talus::compare
