talus_find(PkgConfig::zstd)

talus_library(world model format material stream bake)
talus_vectorise(talus_world)
target_link_libraries(talus_world PUBLIC talus::core talus::settings PRIVATE PkgConfig::zstd)
