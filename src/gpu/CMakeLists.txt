talus_find(Boost::headers)
find_path(TALUS_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

talus_library(gpu)
target_include_directories(talus_gpu SYSTEM PRIVATE ${TALUS_XXHASH_INCLUDE_DIR})
target_link_libraries(talus_gpu PUBLIC talus::core Boost::headers)
