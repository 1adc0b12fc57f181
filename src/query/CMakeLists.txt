# Only Highway's headers: kernels.cpp chooses a target itself, so that no program needs libhwy.
find_path(TALUS_HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

talus_library(query)
talus_vectorise(talus_query)
target_include_directories(talus_query SYSTEM PRIVATE ${TALUS_HIGHWAY_INCLUDE_DIR})
target_link_libraries(talus_query PUBLIC talus::edit)
# It includes itself once for each target.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
