#include "talus/appearance.hpp"

#include <bit>

#include "core/jobs.hpp"
#include "terrain/format/attachments.hpp"
#include "terrain/format/virtual_texture.hpp"
#include "terrain/material/appearance/bitmaps.hpp"
#include "terrain/material/appearance/layer_textures.hpp"
#include "terrain/model/halving.hpp"

namespace talus {
namespace {

using file_format::Kind;

void check_layer(const LayerSettings& layer, bool is_first, std::span<const Bitmap8> control_maps) {
    value_or_fail(validate(layer.style));
    check_bitmap(layer.albedo, "the albedo map");
    check_bitmap(layer.normal, "the normal map");
    check_bitmap(layer.roughness, "the roughness map");
    check_bitmap(layer.height, "the height map");
    if (!layer.normal.values.empty() && layer.normal.channels < 3)
        fail("the normal map is grey; if it holds heights, give it as the height map");
    const bool has_height_map = !layer.height.values.empty();
    if (layer.noise && has_height_map) fail("there is both noise and a height map; give one");
    if (layer.noise &&
        (layer.noise->cells > 64 || !std::has_single_bit(static_cast<unsigned>(layer.noise->cells))))
        fail("the noise has {} cells; give a power of two from 1 to 64", layer.noise->cells);
    if (layer.style.displacement_m != 0 && !layer.noise && !has_height_map)
        fail("there is nothing to displace by; give a height map or noise");
    if (!layer.control) {
        if (!is_first && !layer.style.rule.sets_limits())
            fail("it would lie nowhere; give it a channel of a control map, or limits of slope or altitude");
        return;
    }
    const auto [map, channel] = *layer.control;
    if (map < 0 || map >= std::ssize(control_maps) || control_maps[map].values.empty())
        fail("there is no control map {}", map);
    if (channel < 0 || channel >= control_maps[map].channels)
        fail("its control map has {} channels, and so none numbered {}", control_maps[map].channels, channel);
}

/// All of it but the layers.
MaterialsRecord checked_record(const AppearanceSettings& settings) {
    if (settings.layers.size() > max_layers)
        fail("{} layers are too many; give up to {}", settings.layers.size(), max_layers);
    for (const Bitmap8& map : settings.control_maps) check_bitmap(map, "a control map");
    check_bitmap(settings.color_map, "the colour map");
    MaterialsRecord record{.color_map_share = settings.color_map_share,
                           .height_blend = settings.height_blend,
                           .detail_spacing_m = settings.detail_spacing_m};
    if (!settings.color_map.values.empty()) record.color_size = glm::max(settings.color_map.size_px, 2);
    for (const LayerSettings& layer : settings.layers) {
        const std::ptrdiff_t index = &layer - settings.layers.data();
        if (const Result<> checked = guarded([&] { check_layer(layer, index == 0, settings.control_maps); });
            !checked)
            fail("layer {}: {}", layer.name.empty() ? std::to_string(index) : "'" + layer.name + "'",
                 checked.error().message);
        record.texture_side = std::max(record.texture_side, texture_side_for(layer));
        if (layer.control)
            record.control_size =
                glm::max(glm::max(record.control_size, 2), settings.control_maps[layer.control->map].size_px);
    }
    encode_materials(record);
    return record;
}

Texels control_plane(const AppearanceSettings& settings, int plane, glm::ivec2 size) {
    Texels texels(size);
    for (int index = 4 * plane;
         index < std::min<int>(4 * plane + 4, static_cast<int>(settings.layers.size())); ++index) {
        const std::optional<ControlChannel>& control = settings.layers[index].control;
        if (!control) continue;
        const Grid<std::uint8_t> weights =
            stretched(channel_of(settings.control_maps[control->map], control->channel), size);
        for (std::size_t i = 0; i < weights.values().size(); ++i)
            texels.values()[i][index % 4] = weights.values()[i];
    }
    return texels;
}

/// Multiplied by its alpha, so that no filter brings in the colour of what is transparent.
Texels color_plane(const Bitmap8& map, glm::ivec2 size) {
    Texels texels = resized(texels_of(map), size, Encoding::srgb);
    for (glm::u8vec4& texel : texels.values())
        texel = {(glm::ivec3(texel) * int{texel.a} + 127) / 255, texel.a};
    return texels;
}

/// Of every level.
void add_pages(const Jobs& jobs, const VirtualTexture& virtual_texture, Texels finest,
               MemoryAttachments& attachments) {
    Band<glm::u8vec4> band(std::move(finest));
    for (int level = 0; level <= virtual_texture.top().level; ++level) {
        if (level > 0) {
            const glm::ivec2 size = virtual_texture.layout.samples(level);
            Band<glm::u8vec4> coarse(size, GridRect{{0, 0}, size});
            halve(band, coarse.held(), coarse);
            band = std::move(coarse);
        }
        const glm::ivec2 pages = virtual_texture.layout.tiles(level);
        std::vector<std::vector<std::byte>> chunks(static_cast<std::size_t>(pages.x) * pages.y);
        parallel_for(jobs, pages.x * pages.y, [&](int index) {
            const glm::ivec2 first = glm::ivec2(index % pages.x, index / pages.x) * shader::tile_cells;
            const auto page = std::make_unique<Page>();
            for (int y = 0; y < shader::page_texels; ++y)
                for (int x = 0; x < shader::page_texels; ++x)
                    page->texels[y * shader::page_texels + x] = band.clamped(first.x + x, first.y + y);
            chunks[index] = encode_page(*page);
        });
        auto index = static_cast<std::uint32_t>(virtual_texture.page({level, {0, 0}}));
        for (std::vector<std::byte>& chunk : chunks)
            attachments.bytes[{file_format::Kind::page, index++}] = std::move(chunk);
    }
}

}  // namespace

Result<Appearance> make_appearance(const AppearanceSettings& settings) {
    return guarded([&] {
        MaterialsRecord record = checked_record(settings);
        const auto attachments = std::make_shared<MemoryAttachments>();
        if (settings.look) attachments->bytes[{Kind::look}] = encode_look(*settings.look);

        const Jobs jobs(settings.run_job);
        std::vector<BakedLayer> layers(settings.layers.size());
        parallel_for(jobs, static_cast<int>(layers.size()), [&](int index) {
            layers[index] =
                bake_layer(settings.layers[index], record.texture_side, settings.detail_spacing_m);
        });
        for (std::uint32_t index = 0; index < layers.size(); ++index) {
            BakedLayer& layer = layers[index];
            record.layers.push_back(layer.record);
            attachments->bytes[{Kind::texture, 2 * index}] = std::move(layer.textures[0]);
            attachments->bytes[{Kind::texture, 2 * index + 1}] = std::move(layer.textures[1]);
            if (!layer.displacement.empty())
                attachments->bytes[{Kind::displacement, index}] = std::move(layer.displacement);
        }
        attachments->bytes[{Kind::materials}] = encode_materials(record);

        int plane = 0;
        for (const VirtualTexture& virtual_texture : stored_virtual_textures(record))
            add_pages(jobs, virtual_texture,
                      virtual_texture.kind == shader::color_virtual_texture
                          ? color_plane(settings.color_map, record.color_size)
                          : control_plane(settings, plane++, record.control_size),
                      *attachments);
        return Appearance(attachments);
    });
}

Result<Appearance> with_look(const Appearance& appearance, const std::optional<Look>& look) {
    return guarded([&] {
        const auto attachments = std::make_shared<MemoryAttachments>();
        if (look) attachments->bytes[{Kind::look}] = encode_look(*look);
        for (const file_format::AttachmentKey key : appearance.data()->attachment_keys())
            if (key.kind > Kind::look)
                attachments->bytes[key] =
                    appearance.data()->read_attachment(key, {}).value_or(std::vector<std::byte>());
        return Appearance(attachments);
    });
}

}  // namespace talus
