#pragma once

#include "lod/slope_selection.hpp"

namespace talus {

/// The pages of the virtual textures that shading a view may read, chosen as the slopes are.
class PageSelection {
public:
    struct Wanted {
        bool materials;
        bool light;
    };

    /// Sets the constants' virtual textures, all made coarser together until they fit.
    void select(const WorldData& world, Wanted wanted, int max_pages, float stray_per_m,
                shader::ViewConstants& constants);

    std::span<const int> pages() const { return pages_; }

private:
    struct WantedTexture {
        VirtualTexture virtual_texture;
        std::optional<int> decal_plane;
    };

    void list_virtual_textures(const WorldData& world, Wanted wanted);
    bool try_select(const WorldData& world, int max_pages, float stray_per_m,
                    const shader::ViewConstants& constants);

    std::vector<WantedTexture> virtual_textures_;
    std::vector<TileKey> keys_;
    std::vector<int> pages_;
};

}  // namespace talus
