add_executable(vulkan_host checks.cpp engine.cpp frames.cpp gpu.cpp main.cpp memory.cpp pass.cpp tower.cpp)
target_link_libraries(vulkan_host PRIVATE talus::pictures talus::vulkan)
talus_host_material(vulkan_host heather heather.hlsl)

talus_embed_shaders(vulkan_host tower_shaders spirv FROM ${CMAKE_CURRENT_SOURCE_DIR}
                    NAMES tower_vertex tower_vertex+CASTER tower_pixel)
talus_warnings(vulkan_host)
talus_compile_quickly(vulkan_host)

if(TALUS_BUILD_TESTS)
    add_test(NAME Examples.VulkanHostWithItsAllocatorAndMaterial
             COMMAND vulkan_host --validate --allocator --material deferred.png)
    add_test(NAME Examples.VulkanHostWithItsOwnTargets COMMAND vulkan_host --validate --targets targets.png)
    add_test(NAME Examples.VulkanHostWithRenderPassesOrdinaryDepthAndMsaa
             COMMAND vulkan_host --validate --render-pass --ordinary-depth --msaa forward.png)
endif()
