talus_library(render . passes)
target_link_libraries(talus_render PUBLIC talus::edit talus::gpu talus::lod)
