talus_library(settings)
talus_compile_quickly(talus_settings)
target_link_libraries(talus_settings PUBLIC talus::core)
