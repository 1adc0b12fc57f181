#include "talus/load_materials.hpp"

#include <algorithm>
#include <functional>

#include "core/failure.hpp"
#include "io/raster/import/files/gdal_messages.hpp"
#include "io/raster/import/textures/texture_file.hpp"

namespace talus {
namespace {

/// Says whose picture it was that failed.
template <class Read>
auto read_for(const std::string& owner, Read read) {
    auto result = guarded(read);
    if (!result) fail("{}: {}", owner, result.error().message);
    return std::move(*result);
}

/// `test` takes a pixel's first value.
template <class Test>
bool any_pixel(const Bitmap8& bitmap, Test test) {
    for (std::size_t i = 0; i < bitmap.values.size(); i += bitmap.channels)
        if (test(&bitmap.values[i])) return true;
    return false;
}

bool is_painted(const Bitmap8& bitmap, int channel) {
    return any_pixel(bitmap, [&](const std::uint8_t* pixel) { return pixel[channel] > 0; });
}

bool has_transparency(const Bitmap8& bitmap) {
    return bitmap.channels % 2 == 0 &&
           any_pixel(bitmap, [&](const std::uint8_t* pixel) { return pixel[bitmap.channels - 1] != 255; });
}

bool has_colors(const Bitmap8& bitmap) {
    // JPEG tints a grey picture by a few codes.
    constexpr int tint = 4;
    return bitmap.channels >= 3 && any_pixel(bitmap, [](const std::uint8_t* pixel) {
               return std::max({pixel[0], pixel[1], pixel[2]}) - std::min({pixel[0], pixel[1], pixel[2]}) >
                      tint;
           });
}

Bitmap8 read_mask(const SceneLayer& layer, ReadLog log) {
    const Bitmap8 picture = read_bitmap(layer.mask, TextureUse::values, log);
    if (!layer.mask_channel && (has_colors(picture) || has_transparency(picture)))
        fail(R"('{}' has {}; say which part is the weight, with channel = "r", "g", "b" or "a")",
             layer.mask.string(), has_colors(picture) ? "colours" : "transparency");
    int channel = picture.channels < 3 ? 0 : static_cast<int>(layer.mask_channel.value_or(Channel::red));
    if (layer.mask_channel == Channel::alpha) {
        if (picture.channels % 2 != 0) fail("'{}' has no alpha; give another channel", layer.mask.string());
        channel = picture.channels - 1;
    }
    Bitmap8 mask{picture.size_px, 1, std::vector<std::uint8_t>(picture.values.size() / picture.channels)};
    for (std::size_t i = 0; i < mask.values.size(); ++i)
        mask.values[i] = picture.values[i * picture.channels + channel];
    return mask;
}

/// Paint programs add an opaque alpha unasked. As a weight it would cover all the others' paint by half.
bool has_idle_alpha(const Bitmap8& splat) {
    return splat.channels % 2 == 0 && !has_transparency(splat) &&
           any_pixel(splat, [&](const std::uint8_t* pixel) {
               return std::any_of(pixel, pixel + splat.channels - 1, [](int weight) { return weight > 0; });
           });
}

/// Gives their channels to the layers that have no mask.
void read_splat_maps(const SceneMaterials& materials, DecodedMaterials& decoded) {
    AppearanceSettings& settings = decoded.settings;
    std::vector<std::size_t> takers;
    for (std::size_t index = 0; index < materials.layers.size(); ++index)
        if (materials.layers[index].mask.empty()) takers.push_back(index);
    std::size_t given = 0;
    std::string idle_alpha;
    for (const std::filesystem::path& path : materials.splat_maps) {
        const auto map = static_cast<int>(settings.control_maps.size());
        const Bitmap8& splat = settings.control_maps.emplace_back(read_for("splat map", [&] {
            return read_bitmap(path, TextureUse::values, {decoded.notes, decoded.files});
        }));
        const int channels = splat.channels - (has_idle_alpha(splat) ? 1 : 0);
        for (int channel = 0; channel < channels; ++channel, ++given) {
            if (given < takers.size()) {
                settings.layers[takers[given]].control = {map, channel};
            } else if (is_painted(splat, channel)) {
                decoded.notes.push_back(fmt::format(
                    "channel {} of the splat map '{}' is painted, but no layer is left to take it",
                    channel + 1, path.string()));
            }
        }
        if (channels == splat.channels || given >= takers.size()) continue;
        idle_alpha =
            fmt::format("the alpha of '{}' is opaque everywhere, so it weighs no layer", path.string());
        decoded.notes.push_back(idle_alpha);
    }
    for (std::size_t taker = given; taker < takers.size(); ++taker)
        if (const std::size_t index = takers[taker];
            index > 0 && !materials.layers[index].style.rule.sets_limits())
            fail(
                "{} is beyond the splat maps' {} channels{}; give it a mask, a slope or an altitude, or add "
                "a map",
                layer_title(materials, index), given, idle_alpha.empty() ? "" : " (" + idle_alpha + ")");
}

void read_layer_maps(const SceneMaterials& materials, std::size_t index, DecodedMaterials& decoded) {
    const SceneLayer& layer = materials.layers[index];
    LayerSettings& settings = decoded.settings.layers[index];
    const std::string title = layer_title(materials, index);
    const ReadLog log{decoded.notes, decoded.files};
    const auto read = [&](const char* key, const std::filesystem::path& path, TextureUse use) {
        return path.empty() ? Bitmap8()
                            : read_for(title + ", " + key, [&] { return read_bitmap(path, use, log); });
    };
    settings.albedo = read("albedo", layer.albedo, TextureUse::color);
    settings.normal = read("normal", layer.normal, TextureUse::values);
    if (!layer.normal.empty() && !has_colors(settings.normal))
        fail("{}, normal: '{}' is grey; if it holds heights, give it as the height", title,
             layer.normal.string());
    settings.roughness = read("roughness-map", layer.roughness_map, TextureUse::values);
    if (!layer.height.empty())
        settings.height = read_for(title + ", height", [&] { return read_height_bitmap(layer.height, log); });
    if (layer.mask.empty()) return;
    std::vector<Bitmap8>& maps = decoded.settings.control_maps;
    settings.control = {static_cast<int>(maps.size()), 0};
    maps.push_back(read_for(title + ", mask", [&] { return read_mask(layer, log); }));
}

/// The fraction of the map on which no layer is painted, from an even grid of its points.
double unpainted_fraction(const AppearanceSettings& settings) {
    constexpr int side = 256;
    const auto is_painted_at = [&](glm::ivec2 point, const LayerSettings& layer) {
        if (!layer.control) return false;
        const Bitmap8& map = settings.control_maps[layer.control->map];
        const glm::ivec2 pixel = (2 * point + 1) * map.size_px / (2 * side);
        const std::size_t index = std::size_t{1} * pixel.y * map.size_px.x + pixel.x;
        return map.values[index * map.channels + layer.control->channel] > 0;
    };
    int count = 0;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            if (std::ranges::none_of(settings.layers, std::bind_front(is_painted_at, glm::ivec2(x, y))))
                ++count;
    return static_cast<double>(count) / (side * side);
}

/// A layer with a channel lies by its rule only on unpainted ground. So where there is none to speak of, an
/// empty channel would leave it nowhere, and it goes without. Later layers keep their channels.
void free_rules_of_empty_channels(const SceneMaterials& materials, AppearanceSettings& settings) {
    constexpr double stray_fraction = 0.01;  // Allows for a seam or a border.
    if (materials.splat_maps.empty() || unpainted_fraction(settings) >= stray_fraction) return;
    for (std::size_t index = 1; index < settings.layers.size(); ++index) {
        LayerSettings& layer = settings.layers[index];
        if (!layer.control || !layer.style.rule.sets_limits() || !materials.layers[index].mask.empty())
            continue;
        if (!is_painted(settings.control_maps[layer.control->map], layer.control->channel))
            layer.control.reset();
    }
}

}  // namespace

Result<DecodedMaterials> read_materials(const SceneMaterials& materials, const MapFrame& map) {
    return guarded([&] {
        value_or_fail(validate(materials));
        const GdalMessages offline;
        DecodedMaterials decoded{settings_without_pictures(materials)};
        read_splat_maps(materials, decoded);
        for (std::size_t index = 0; index < materials.layers.size(); ++index)
            read_layer_maps(materials, index, decoded);
        free_rules_of_empty_channels(materials, decoded.settings);
        if (!materials.color_map.empty())
            decoded.settings.color_map = read_for("colour map", [&] {
                return read_color_map(materials.color_map, map, {decoded.notes, decoded.files});
            });
        return decoded;
    });
}

Result<LoadedMaterials> load_materials(const SceneMaterials& materials, const MapFrame& map,
                                       const std::optional<Look>& look) {
    return guarded([&] {
        DecodedMaterials decoded = value_or_fail(read_materials(materials, map));
        decoded.settings.look = look;
        return LoadedMaterials{value_or_fail(make_appearance(decoded.settings)), std::move(decoded.notes),
                               std::move(decoded.files)};
    });
}

}  // namespace talus
