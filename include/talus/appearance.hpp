#pragma once

// What covers the ground, and the light that it is meant to be seen in. A world keeps both in its file.
// docs/guides/materials.md tells how layers are weighed and blended.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "talus/job_system.hpp"
#include "talus/look.hpp"

namespace talus {

/// For any bitmap that is given. A layer's maps are then brought to one square size, of at most
/// `max_texture_side_px`.
inline constexpr int max_bitmap_side_px = 16'384;
inline constexpr int max_texture_side_px = 2048;
inline constexpr std::size_t max_layer_name_bytes = 256;
/// A lattice that would have more cells along the map is made coarser.
inline constexpr int max_detail_cells = 1 << 22;

/// Row by row from the top, which is the north. One with no values stands for none.
template <class Value>
struct Bitmap {
    glm::ivec2 size_px{0, 0};
    int channels = 1;  ///< Grey; grey and alpha; red, green and blue; or those and alpha.
    std::vector<Value> values;
};
using Bitmap8 = Bitmap<std::uint8_t>;
using Bitmap16 = Bitmap<std::uint16_t>;

struct ControlChannel {
    int map = 0;  ///< Among `AppearanceSettings::control_maps`.
    int channel = 0;
};

struct HeightNoise {
    std::uint8_t seed = 0;
    int cells = 4;  ///< Of the broadest octave across one repeat: a power of two, up to 64.
};

/// Any of the maps may be left out. They repeat, so their edges should match.
struct LayerSettings {
    std::string name;
    LayerStyle style;
    Bitmap8 albedo;                    ///< In sRGB.
    Bitmap8 normal;                    ///< If absent, it is made from the height.
    bool normal_is_directx = false;    ///< Green points down the picture, not up as for OpenGL.
    Bitmap8 roughness;                 ///< Its first channel.
    Bitmap16 height;                   ///< Its first channel. For blending, and for displacement.
    std::optional<HeightNoise> noise;  ///< Instead of a height map.
    /// Every layer but the first needs this or a rule.
    std::optional<ControlChannel> control;
};

struct AppearanceSettings {
    /// Up to `max_layers`; later ones lie on top. With none, the built-in materials cover the ground.
    std::vector<LayerSettings> layers;
    /// Stretched over the map: their corner pixels are at its corner samples.
    std::vector<Bitmap8> control_maps;
    /// In sRGB, and stretched likewise. The layers show where it is transparent, and lend it their grain.
    Bitmap8 color_map;
    double color_map_share = 1;  ///< From 0 to 1.
    /// From 0, where weights alone mix the layers, to 1, where the higher one wins abruptly.
    double height_blend = 0.6;
    /// Displacement is defined on a lattice that halves the cells until they are no wider than this, and
    /// is bilinear between. From 0.001 to 1,000.
    double detail_spacing_m = 0.25;
    std::optional<Look> look;
    JobSystem run_job;  ///< Without it, `make_appearance` has threads of its own.
};

struct LayerInfo {
    std::string name;
    LayerStyle style;
};

/// Makes the paint of one name that of another.
struct LayerRename {
    std::string from;
    std::string to;
};

struct AppearanceInfo {
    std::vector<LayerInfo> layers;
    /// What the world was baked to be drawn with. A host passes it on, or brings its own.
    std::optional<Look> look;
    /// The most that displacement lowers and raises the surface, beyond `WorldInfo`'s heights.
    double lowest_rise_m = 0;
    double highest_rise_m = 0;
    glm::dvec2 detail_spacing_m{0, 0};  ///< Of its lattice, if there is any displacement.
    /// Up to `max_layers` names that edits have painted with, and that no layer has. That paint does not
    /// show. It is saved with the world, and comes back with a layer of its name.
    std::vector<std::string> hidden_paint;
};

class AttachmentSource;

/// Mipmapped and compressed, ready for `World::with` or `BakeSettings`. Copies share their data.
class Appearance {
public:
    /// For Talus's other libraries.
    explicit Appearance(std::shared_ptr<const AttachmentSource> data) : data_(std::move(data)) {}
    const std::shared_ptr<const AttachmentSource>& data() const { return data_; }

private:
    std::shared_ptr<const AttachmentSource> data_;
};

/// In the library talus::appearance, which a program that only opens baked worlds can do without. It works
/// on all cores.
[[nodiscard]] Result<Appearance> make_appearance(const AppearanceSettings& settings);

/// The same materials with another look, or none.
[[nodiscard]] Result<Appearance> with_look(const Appearance& appearance, const std::optional<Look>& look);

}  // namespace talus
