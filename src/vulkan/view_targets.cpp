#include "vulkan/view_targets.hpp"

#include "shared/scenery.hlsli"

namespace talus::vulkan {
namespace {

constexpr VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
constexpr VkBufferUsageFlags updated = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
constexpr VkImageUsageFlags written_in_compute = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;

constexpr VkImageUsageFlags drawn_depth =
    VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
constexpr std::size_t word_bytes = sizeof(shader::uint);

}  // namespace

PatchTargets::PatchTargets(const HostDevice& host, const PipelineLibrary& library, const TargetShape& shape,
                           const ListSizes& sizes)
    : tiles(host, sizes.tiles_bytes, storage | updated),
      patch_list(host, sizes.patch_list_bytes, storage),
      counters(host, sizes.counters_bytes,
               storage | updated | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT),
      indices(host, sizes.indices_bytes, VK_BUFFER_USAGE_INDEX_BUFFER_BIT | updated),
      set(host, library.set_layout()) {
    set.bind(Binding::view_tiles, tiles);
    set.bind(Binding::patch_list, patch_list);
    set.bind(Binding::counters, counters);
    if (shape.technique.shading == Shading::forward) return;
    if (shape.technique.path != Path::compute) {
        depth = Image(host, {shape.size_px, own_depth_format, drawn_depth});
        return;
    }
    depth = Image(host, {.size = shape.size_px,
                         .format = VK_FORMAT_R32_UINT,
                         .usage = written_in_compute | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                         .second_format = VK_FORMAT_R32_SFLOAT});
    set.bind(Binding::depth_bits, depth.view(), VK_IMAGE_LAYOUT_GENERAL);
}

void PatchTargets::bind_depth(const DescriptorSet& to, Binding binding) const {
    if (depth.second_view()) {
        to.bind(binding, depth.second_view(), VK_IMAGE_LAYOUT_GENERAL);
    } else {
        to.bind(binding, depth.view());
    }
}

std::size_t PatchTargets::size_bytes() const {
    return tiles.size_bytes() + patch_list.size_bytes() + counters.size_bytes() + indices.size_bytes() +
           depth.size_bytes();
}

ViewTargets::ViewTargets(const HostDevice& host, const PipelineLibrary& library, const TilePools& pools,
                         const LayerTextures& textures, const TargetShape& shape)
    : TargetShape(shape),
      sizes(technique, technique.mesh, pools.world()),
      ground(host, library, shape, sizes),
      constants(host, sizeof(shader::ViewConstants), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | updated),
      scenery(host, sizeof(shader::ViewScenery), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | updated),
      split_rows(host, sizes.split_rows_bytes, storage | updated),
      patch_notes(host, sizes.patch_notes_bytes, storage | updated),
      candidates(host, sizeof(shader::Candidate) * (technique.culls_hidden ? shader::candidate_capacity : 1),
                 storage),
      horizon_slopes(host, word_bytes * shader::horizon_rings * shader::horizon_sectors, storage | updated),
      importance_table(host, sizes.importance_table_bytes, storage | updated),
      reference_pages(host, sizes.reference_pages_bytes, storage | updated),
      displacement_table(host, sizes.displacement_table_bytes, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | updated) {
    if (technique.has_water)
        water.emplace(host, library, shape, ListSizes(technique, GroundMesh::error_patches, pools.world()));
    for (const PatchTargets* lists : {&ground, water ? &*water : &ground}) {
        pools.bind(lists->set);
        textures.bind(lists->set, pools.stand_in());
    }
    bind(Binding::constants, constants);
    bind(Binding::scenery, scenery);
    bind(Binding::split_rows, split_rows);
    bind(Binding::patch_notes, patch_notes);
    bind(Binding::candidates, candidates);
    bind(Binding::horizon_slopes, horizon_slopes);
    bind(Binding::importance_table, importance_table);
    bind(Binding::reference_pages, reference_pages);
    bind(Binding::displacement_table, displacement_table);
    add_light(host, pools.stand_in());
    add_scenery(host);
    if (technique.shading == Shading::forward) return;

    ground.bind_depth(ground.set, Binding::depth_target);
    if (water) water->bind_depth(ground.set, Binding::water_depth);
    if (technique.shades_in_compute()) add_shading(host);
    if (technique.path != Path::compute) return;
    bands = Buffer(host, sizeof(shader::Band) * shader::band_capacity, storage);
    bind(Binding::bands, bands);
}

void ViewTargets::add_scenery(const HostDevice& host) {
    const auto add = [&](Binding binding, const ImageSettings& settings) {
        Image image(host, settings);
        bind(binding, image.view());
        return image;
    };
    water_bed = add(Binding::water_bed, {water ? bed->depths_m.size() : glm::ivec2(1), VK_FORMAT_R32_SFLOAT,
                                         VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    // Stand-ins of the right types, for the shaders that name them all.
    for (const Binding binding : {Binding::water_depth, Binding::model_depth, Binding::model_shadows})
        bind(binding, water_bed.view());
    bind(Binding::model_surface, cascade_texels.view(), VK_IMAGE_LAYOUT_GENERAL);
    if (water) {
        bed_staging = Buffer(host, std::span(bed->depths_m.values()).size_bytes(),
                             VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Residence::upload);
        std::ranges::copy(bed->depths_m.values(), bed_staging.mapped<float>());
    }
    if (model_shadow_side > 0)
        model_shadows =
            add(Binding::model_shadows, {glm::ivec2(2 * model_shadow_side), own_depth_format, drawn_depth});
    if (!technique.has_models || technique.shading == Shading::forward) return;
    model_depth = add(Binding::model_depth, {size_px, own_depth_format, drawn_depth});
    model_surface = add(
        Binding::model_surface,
        {size_px, model_surface_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, 1});
}

void ViewTargets::add_light(const HostDevice& host, VkImageView stand_in) {
    sky_table = Image(host, {glm::ivec2(shader::sky_table_side), own_color_format, written_in_compute});
    cascade_texels = Image(host, {glm::ivec2(std::max(cascades.side, 1)), VK_FORMAT_R32_UINT,
                                  written_in_compute, std::max(cascades.count, 1)});
    for (const Binding binding : {Binding::sky_storage, Binding::sky_table})
        bind(binding, sky_table.view(), VK_IMAGE_LAYOUT_GENERAL);
    for (const Binding binding : {Binding::cascade_storage, Binding::cascade_texels})
        bind(binding, cascade_texels.view(), VK_IMAGE_LAYOUT_GENERAL);
    bind(Binding::host_shadow_maps, host_shadow_maps ? host_shadow_maps : stand_in,
         host_shadow_maps ? host_shadow_layout : sampled_layout);
}

void ViewTargets::add_shading(const HostDevice& host) {
    const auto add = [&](Binding binding, bool is_wanted, VkFormat format) {
        Image image(host, {is_wanted ? size_px : glm::ivec2(1), format,
                           written_in_compute | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
        bind(binding, image.view(), VK_IMAGE_LAYOUT_GENERAL);
        return image;
    };
    color = add(Binding::color_storage, true, own_color_format);
    smoothed = add(Binding::smoothed_storage, technique.fxaa, own_color_format);
    albedo_roughness = add(Binding::albedo_storage, technique.describes, own_color_format);
    normal_layer = add(Binding::normal_storage, technique.describes, own_color_format);
    motion = add(Binding::motion_storage, technique.tracks_motion, VK_FORMAT_R32G32_SFLOAT);
    bind(Binding::jagged, color.view(), VK_IMAGE_LAYOUT_GENERAL);
    bind(Binding::color_target, (technique.fxaa ? smoothed : color).view(), VK_IMAGE_LAYOUT_GENERAL);
}

std::size_t ViewTargets::size_bytes() const {
    std::size_t sum = ground.size_bytes() + (water ? water->size_bytes() : 0);
    for (const Image* image :
         {&sky_table, &cascade_texels, &color, &smoothed, &albedo_roughness, &normal_layer, &motion,
          &water_bed, &model_depth, &model_surface, &model_shadows})
        sum += image->size_bytes();
    for (const Buffer* buffer :
         {&constants, &scenery, &split_rows, &candidates, &horizon_slopes, &patch_notes, &importance_table,
          &reference_pages, &displacement_table, &bands})
        sum += buffer->size_bytes();
    return sum;
}

}  // namespace talus::vulkan
