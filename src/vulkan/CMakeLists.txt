talus_find(Vulkan::Vulkan)

talus_library(vulkan . ../gpu/vulkan)
talus_own_shaders(talus_vulkan spirv)
target_link_libraries(talus_vulkan PUBLIC talus::render Vulkan::Vulkan)
