talus_find(Boost::headers Threads::Threads glm::glm tl::expected)
find_path(TALUS_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

talus_library(core)
target_include_directories(talus_core SYSTEM PRIVATE ${TALUS_XXHASH_INCLUDE_DIR})
target_link_libraries(talus_core PUBLIC glm::glm tl::expected PRIVATE Boost::headers Threads::Threads)
# windows.h defines macros such as near and far.
set_source_files_properties(system_file_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# For talus/glm_layout.hpp. A host that gives glm's macro to its whole build need not set the option.
get_directory_property(definitions COMPILE_DEFINITIONS)
get_directory_property(options COMPILE_OPTIONS)
get_target_property(glm_definitions glm::glm INTERFACE_COMPILE_DEFINITIONS)
if(TALUS_QUAT_W_FIRST OR "${CMAKE_CXX_FLAGS};${definitions};${options};${glm_definitions}" MATCHES QUAT_DATA_WXYZ)
    target_compile_definitions(talus_core PUBLIC TALUS_QUAT_W_FIRST)
endif()
