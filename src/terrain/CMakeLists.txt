talus_find(PkgConfig::zstd)
find_path(TALUS_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

talus_library(world model format material stream bake)
talus_vectorise(talus_world)
target_include_directories(talus_world SYSTEM PRIVATE ${TALUS_XXHASH_INCLUDE_DIR})
target_link_libraries(talus_world PUBLIC talus::core talus::settings PRIVATE PkgConfig::zstd)
