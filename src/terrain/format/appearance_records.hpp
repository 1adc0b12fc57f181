#pragma once

// The attachments that describe an appearance, as docs/reference/file-format.md gives them.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "talus/appearance.hpp"
#include "terrain/model/tile_layout.hpp"

namespace talus {

struct LayerRecord : LayerInfo {
    bool is_painted = false;  ///< Its channel of the control planes holds weights.
    glm::dvec3 mean_albedo{1, 1, 1};
    double mean_height = 0.5;
    int displacement_side = 0;  ///< Of its lossless heights, if it displaces.
};

struct MaterialsRecord {
    std::vector<LayerRecord> layers;
    int texture_side = 4;
    glm::ivec2 control_size{0, 0};  ///< 0 for none.
    glm::ivec2 color_size{0, 0};
    double color_map_share = 1;
    double height_blend = 0;
    double detail_spacing_m = 1;

    /// Each holds the weights of four layers.
    int control_planes() const { return control_size.x == 0 ? 0 : static_cast<int>(layers.size() + 3) / 4; }
};

/// Whose paint it is. Layers of one name, or of none, are told apart by their order.
struct PaintName {
    std::string name;
    int rank = 0;  ///< How many layers of that name came before it.

    bool operator==(const PaintName&) const = default;
};

/// All of these fail, naming the number, if one is out of range.
std::vector<std::byte> encode_materials(const MaterialsRecord& materials);
MaterialsRecord decode_materials(std::span<const std::byte> bytes);
std::vector<std::byte> encode_look(const Look& look);
Look decode_look(std::span<const std::byte> bytes);
std::vector<std::byte> encode_paint_names(const std::vector<PaintName>& names);
std::vector<PaintName> decode_paint_names(std::span<const std::byte> bytes);

}  // namespace talus
