#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "talus/camera.hpp"
#include "talus/rendering.hpp"
#include "talus/world.hpp"

namespace talus::compare {

struct DrawnFrame {
    std::uint64_t triangles = 0;   ///< Sent to the rasteriser, back faces included.
    std::optional<double> gpu_ms;  ///< Nothing without timestamps.
};

/// One way to draw a world with plain shading into sRGB colour and depth. Failures are exceptions.
class Contender {
public:
    Contender() = default;
    Contender(const Contender&) = delete;
    Contender& operator=(const Contender&) = delete;
    virtual ~Contender() = default;

    /// What draws, and on which device.
    virtual std::string description() const = 0;

    /// Draws a whole frame, with everything that the view needs, and waits until the device has finished it.
    virtual DrawnFrame draw(const Camera& camera) = 0;

    /// The same frame, read back. Only its colour counts.
    virtual Picture picture(const Camera& camera) = 0;
};

struct ContenderSettings {
    glm::ivec2 size_px{1920, 1080};  ///< That of every camera.
    std::string device;              ///< As in `OffscreenSettings`. Ogre takes the display's device instead.
    bool validate = false;           ///< As in `OffscreenSettings`.
    /// Ogre's own batch sizes, in place of the small ones that suit a software driver.
    bool ogre_default_batches = false;
};

std::unique_ptr<Contender> make_talus(const World& world, const ContenderSettings& settings, Path path);

/// Every cell as two triangles.
std::unique_ptr<Contender> make_mesh(const World& world, const ContenderSettings& settings);

/// Ogre allows one at a time in a process.
std::unique_ptr<Contender> make_ogre(const World& world, const ContenderSettings& settings);

}  // namespace talus::compare
