#include "vulkan/view_targets.hpp"

#include "shared/constants.hlsli"
#include "shared/patch.hlsli"

namespace talus::vulkan {
namespace {

constexpr VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
constexpr VkBufferUsageFlags updated = VK_BUFFER_USAGE_TRANSFER_DST_BIT;

}  // namespace

ViewTargets::ViewTargets(const HostDevice& host, const Pipelines& pipelines, const TilePools& pools,
                         glm::ivec2 size_px)
    : constants(host, sizeof(gpu::ViewConstants), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | updated),
      tiles(host, sizeof(gpu::ViewTile) * max_view_tiles, storage | updated),
      split_rows(host, sizeof(gpu::uint) * gpu::tile_patches * max_view_tiles, storage),
      patch_list(host, sizeof(gpu::ListedPatch) * gpu::max_patches_per_tile * max_view_tiles, storage),
      counters(host, sizeof(gpu::uint) * gpu::counter_count,
               storage | updated | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT),
      depth(host, {size_px, own_depth_format,
                   VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT}),
      color(host, {size_px, own_color_format, VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT}),
      set(host.device, pipelines.set_layout.get()) {
    pools.bind(set);
    set.bind(Binding::constants, constants);
    set.bind(Binding::view_tiles, tiles);
    set.bind(Binding::split_rows, split_rows);
    set.bind(Binding::patch_list, patch_list);
    set.bind(Binding::counters, counters);
    set.bind(Binding::depth_target, depth);
    set.bind(Binding::color_storage, color, VK_IMAGE_LAYOUT_GENERAL);
    set.bind(Binding::color_target, color, VK_IMAGE_LAYOUT_GENERAL);
}

std::size_t ViewTargets::size_bytes() const {
    return constants.size_bytes() + tiles.size_bytes() + split_rows.size_bytes() + patch_list.size_bytes() +
           counters.size_bytes() + depth.size_bytes() + color.size_bytes();
}

}  // namespace talus::vulkan
