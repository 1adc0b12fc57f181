# The shaders that are compiled more than once. Any other .hlsl file here is compiled as it stands. A file's name ends
# in its stage (_vertex, _hull, _domain or _pixel), or else it is a compute shader.
#
# Each word is a choice: none, or one of the macros that it lists, each of which is defined with TALUS_ before it.
#   MATERIAL      the shader colours the ground, so it is compiled again with a host's material
#   SPIRV_ONLY    only an API with specialisation constants uses it
#   DXBC          the choices after it stand in for specialisation constants
talus_shader(chunk_vertex            FORWARD|OVERLAY)
talus_shader(factor_domain           FORWARD|OVERLAY)
talus_shader(factor_hull             ODD|EVEN)
talus_shader(fit_budget              MODELS)
talus_shader(forward_ground_pixel    MATERIAL DXBC PLAIN|BUILT_IN)
talus_shader(forward_sheer_pixel     MATERIAL DXBC PLAIN|BUILT_IN)
talus_shader(grid_vertex             FORWARD|OVERLAY)
talus_shader(hole_pixel              FORWARD)
talus_shader(model_corner_vertex     CASTER|CUTOUT)
talus_shader(model_domain            FORWARD|CASTER|CUTOUT)
talus_shader(model_hull              ODD|EVEN CASTER|CUTOUT)
talus_shader(model_vertex            FORWARD|CASTER|CUTOUT)
talus_shader(patch_domain            FORWARD|OVERLAY)
talus_shader(shade                   WATER MATERIAL DXBC PLAIN|BUILT_IN)
talus_shader(shaded_composite_pixel  WATER MATERIAL SPIRV_ONLY)
talus_shader(sheer_vertex            OVERLAY)
