talus_find(Vulkan::Vulkan)

talus_library(vulkan)
talus_embed_shaders(talus_vulkan
    split_patches.comp list_patches.comp raise_horizon.comp sweep_horizon.comp cull_patches.comp
    weigh_patches.comp fit_budget.comp relax_patches.comp list_weighed_patches.comp
    patch_vertex.vert patch_hull.tesc patch_domain.tese grid_vertex.vert sheer_vertex.vert sheer_pixel.frag
    hole_pixel.frag hole_pixel.frag.forward sky_table.comp sweep_shadows.comp join_shadows.comp
    fxaa.comp list_factor_patches.comp factor_vertex.vert integer_factor_hull.tesc odd_factor_hull.tesc even_factor_hull.tesc
    factor_domain.tese chunk_vertex.vert
    clear_depth.comp rasterise_patches.comp rasterise_clipped_patches.comp rasterise_bands.comp
    shade.comp full_screen_vertex.vert composite_pixel.frag shaded_composite_pixel.frag
    patch_domain.tese.forward grid_vertex.vert.forward factor_domain.tese.forward chunk_vertex.vert.forward
    forward_ground_pixel.frag forward_sheer_pixel.frag forward_sky_pixel.frag
    patch_domain.tese.overlay grid_vertex.vert.overlay factor_domain.tese.overlay chunk_vertex.vert.overlay
    sheer_vertex.vert.overlay overlay_pixel.frag sheer_overlay_pixel.frag
    list_water_patches.comp forward_water_pixel.frag shade.comp.water shaded_composite_pixel.frag.water
    pose_models.comp measure_model_patches.comp fit_budget.comp.models
    model_vertex.vert model_vertex.vert.forward model_vertex.vert.caster model_vertex.vert.cutout
    model_vertex.vert.divided model_vertex.vert.divided.caster model_vertex.vert.divided.cutout
    model_hull.tesc model_hull.tesc.caster model_hull.tesc.cutout
    model_hull.tesc.odd model_hull.tesc.odd.caster model_hull.tesc.odd.cutout
    model_hull.tesc.even model_hull.tesc.even.caster model_hull.tesc.even.cutout
    model_domain.tese model_domain.tese.forward model_domain.tese.caster model_domain.tese.cutout
    model_surface_pixel.frag model_cutout_pixel.frag forward_model_pixel.frag)
target_link_libraries(talus_vulkan PUBLIC talus::frame Vulkan::Vulkan)
