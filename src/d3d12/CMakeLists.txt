include(${PROJECT_SOURCE_DIR}/cmake/Dxbc.cmake)

if(WIN32)
    set(system_libraries d3d12 dxgi)
else()
    set(system_libraries PkgConfig::vkd3d Vulkan::Vulkan)
    talus_find(${system_libraries})
endif()

talus_library(d3d12)
talus_embed_dxbc(talus_d3d12
    split_patches.cs list_patches.cs weigh_patches.cs fit_budget.cs relax_patches.cs list_weighed_patches.cs
    patch_vertex.vs patch_hull.hs patch_domain.ds sheer_vertex.vs sheer_pixel.ps hole_pixel.ps
    list_factor_patches.cs factor_vertex.vs integer_factor_hull.hs odd_factor_hull.hs even_factor_hull.hs
    factor_domain.ds chunk_vertex.vs
    sky_table.cs sweep_shadows.cs join_shadows.cs shade.cs shade.cs.plain shade.cs.built_in
    full_screen_vertex.vs composite_pixel.ps
    patch_domain.ds.overlay factor_domain.ds.overlay chunk_vertex.vs.overlay sheer_vertex.vs.overlay
    overlay_pixel.ps sheer_overlay_pixel.ps)
target_link_libraries(talus_d3d12 PUBLIC talus::frame ${system_libraries})
