#include "vulkan/view_targets.hpp"

#include "shared/constants.hlsli"

namespace talus::vulkan {
namespace {

constexpr VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
constexpr VkBufferUsageFlags updated = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
constexpr VkImageUsageFlags written_in_compute = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;

}  // namespace

ViewTargets::ViewTargets(const HostDevice& host, const Pipelines& pipelines, const TilePools& pools,
                         glm::ivec2 picture_size_px)
    : size_px(picture_size_px),
      constants(host, sizeof(gpu::ViewConstants), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | updated),
      tiles(host, sizeof(gpu::ViewTile) * gpu::max_view_tiles, storage | updated),
      split_rows(host, sizeof(gpu::uint) * gpu::tile_patches * gpu::max_view_tiles, storage | updated),
      patch_list(host, sizeof(gpu::ListedPatch) * gpu::patch_capacity, storage),
      counters(host, sizeof(gpu::uint) * gpu::counter_count,
               storage | updated | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT),
      candidates(
          host, sizeof(gpu::Candidate) * (pipelines.settings.occlusion_culling ? gpu::candidate_capacity : 1),
          storage),
      horizon_slopes(host, sizeof(gpu::uint) * gpu::horizon_rings * gpu::horizon_sectors, storage | updated),
      set(host.device, pipelines.set_layout.get()) {
    pools.bind(set);
    set.bind(Binding::constants, constants);
    set.bind(Binding::view_tiles, tiles);
    set.bind(Binding::split_rows, split_rows);
    set.bind(Binding::patch_list, patch_list);
    set.bind(Binding::counters, counters);
    set.bind(Binding::candidates, candidates);
    set.bind(Binding::horizon_slopes, horizon_slopes);
    if (pipelines.settings.path == Path::grid)
        grid_indices = Buffer(host, sizeof(std::uint16_t) * grid_index_count,
                              VK_BUFFER_USAGE_INDEX_BUFFER_BIT | updated);
    if (pipelines.settings.shading == Shading::forward) return;

    if (pipelines.shades_in_compute()) {
        color = Image(host, {size_px, own_color_format, written_in_compute});
        set.bind(Binding::color_storage, color.view(), VK_IMAGE_LAYOUT_GENERAL);
        set.bind(Binding::color_target, color.view(), VK_IMAGE_LAYOUT_GENERAL);
    }
    if (pipelines.settings.path == Path::compute) {
        bands = Buffer(host, sizeof(gpu::Band) * gpu::band_capacity, storage);
        depth = Image(host, {.size = size_px,
                             .format = VK_FORMAT_R32_UINT,
                             .usage = written_in_compute | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                             .second_format = VK_FORMAT_R32_SFLOAT});
        set.bind(Binding::bands, bands);
        set.bind(Binding::depth_bits, depth.view(), VK_IMAGE_LAYOUT_GENERAL);
        set.bind(Binding::depth_target, depth.second_view(), VK_IMAGE_LAYOUT_GENERAL);
    } else {
        depth = Image(host, {size_px, own_depth_format,
                             VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
        set.bind(Binding::depth_target, depth.view());
    }
}

std::size_t ViewTargets::size_bytes() const {
    std::size_t sum = depth.size_bytes() + color.size_bytes();
    for (const Buffer* buffer : {&constants, &tiles, &split_rows, &patch_list, &counters, &candidates,
                                 &horizon_slopes, &bands, &grid_indices})
        sum += buffer->size_bytes();
    return sum;
}

}  // namespace talus::vulkan
