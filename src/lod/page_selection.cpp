#include "lod/page_selection.hpp"

#include "lod/tile_boxes.hpp"

namespace talus {
namespace {

/// Occlusion is smooth, and its pages cost the most to make.
constexpr double light_texel_px = 2;

void describe_texture(const WorldData& world, const VirtualTexture& virtual_texture,
                      shader::ViewConstants& constants) {
    const glm::dvec2 texels = virtual_texture.layout.last_sample();
    const glm::dvec2 per_m = texels / world.info().shape.extent_m();
    constants.virtual_textures[virtual_texture.kind] = {
        texels / glm::dvec2(world.layout().last_sample()),
        static_cast<float>(std::sqrt(per_m.x * per_m.y) *
                           (virtual_texture.kind == shader::light_virtual_texture ? light_texel_px : 1)),
        virtual_texture.top().level};
    for (int level = 0; level <= virtual_texture.top().level; ++level)
        constants.virtual_texture_levels[virtual_texture.kind * shader::max_levels + level] = {
            virtual_texture.layout.tiles(level),
            first_page_of(world.tile_source(), TileKind::pages) + virtual_texture.page({level, {0, 0}}),
            virtual_texture.page_count()};
}

}  // namespace

void PageSelection::select(const WorldData& world, Wanted wanted, int max_pages, float stray_per_m,
                           shader::ViewConstants& constants) {
    for (shader::ViewVirtualTexture& virtual_texture : constants.virtual_textures)
        virtual_texture.top_level = -1;
    list_virtual_textures(world, wanted);
    // The first plane of a kind stands for all.
    for (const WantedTexture& own : virtual_textures_)
        if (constants.virtual_textures[own.virtual_texture.kind].top_level < 0)
            describe_texture(world, own.virtual_texture, constants);
    const auto virtual_texture_count = static_cast<int>(virtual_textures_.size());
    pages_.reserve(static_cast<std::size_t>(2) * std::max(max_pages, virtual_texture_count));
    while (!try_select(world, std::max(max_pages, virtual_texture_count), stray_per_m, constants))
        for (shader::ViewVirtualTexture& virtual_texture : constants.virtual_textures)
            virtual_texture.texels_per_m *= 1.25f;
}

void PageSelection::list_virtual_textures(const WorldData& world, Wanted wanted) {
    const AppearanceData& appearance = world.appearance();
    virtual_textures_.reserve(appearance.virtual_textures().size() + decal_planes);
    virtual_textures_.clear();
    for (const VirtualTexture& virtual_texture : appearance.virtual_textures())
        if (virtual_texture.kind == shader::light_virtual_texture ? wanted.light : wanted.materials)
            virtual_textures_.push_back({virtual_texture});
    for (int plane = 0; wanted.materials && plane < appearance.decal_plane_count(); ++plane)
        if (plane == scorch_plane ? world.tile_source().is_scorched() : world.tile_source().is_painted())
            virtual_textures_.push_back({appearance.decals(plane), plane});
}

bool PageSelection::try_select(const WorldData& world, int max_pages, float stray_per_m,
                               const shader::ViewConstants& constants) {
    const shader::ViewGeometry& geometry = constants.geometry;
    pages_.clear();
    int walked_kind = -1;
    for (const WantedTexture& own : virtual_textures_) {
        const VirtualTexture& virtual_texture = own.virtual_texture;
        const shader::ViewVirtualTexture& view = constants.virtual_textures[virtual_texture.kind];
        const auto is_seen = [&](TileKey key, float within_m) {
            // One blank page stands for all under it. Without it, a coarser page's blur would show there.
            if (own.decal_plane &&
                !world.tile_source().has_decals(*own.decal_plane, {key.level + 1, key.position / 2}))
                return false;
            const glm::dvec2 cells = static_cast<double>(shader::tile_cells << key.level) *
                                     glm::dvec2(geometry.last_sample) /
                                     glm::dvec2(virtual_texture.layout.last_sample());
            const glm::ivec2 first = glm::dvec2(key.position) * cells;
            const glm::ivec2 last =
                glm::min(glm::ceil(glm::dvec2(key.position + 1) * cells), glm::dvec2(geometry.last_sample));
            return is_seen_within(world, geometry, samples_box(world, geometry, first, last), stray_per_m,
                                  within_m);
        };
        if ((std::exchange(walked_kind, virtual_texture.kind) != virtual_texture.kind || own.decal_plane) &&
            !walk_by_texel_size(virtual_texture.layout, virtual_texture.top(), max_pages,
                                view.texels_per_m * constants.shading.metres_per_pixel, is_seen, keys_))
            return false;
        for (const TileKey key : keys_) pages_.push_back(virtual_texture.page(key));
        if (std::ssize(pages_) > max_pages) return false;
    }
    return true;
}

}  // namespace talus
