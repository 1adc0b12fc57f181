talus_library(settings)
target_link_libraries(talus_settings PUBLIC talus::core)
