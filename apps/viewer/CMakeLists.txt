find_package(glfw3 3.3 REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian's library holds the GLFW and Vulkan backends too.
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_file(TALUS_VIEWER_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu
          DOC "The viewer's font; where it is missing, Dear ImGui's own is used")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(talus_viewer STATIC ${sources})
talus_warnings(talus_viewer)
talus_compile_quickly(talus_viewer)
target_include_directories(talus_viewer PUBLIC ..)
target_compile_definitions(talus_viewer PRIVATE GLFW_INCLUDE_VULKAN TALUS_VIEWER_FONT="${TALUS_VIEWER_FONT}")
target_link_libraries(talus_viewer PUBLIC talus_outputs talus::query talus::scene talus::vulkan
                      PRIVATE talus::pictures PkgConfig::imgui glfw Threads::Threads ${TALUS_FMT})
if(TALUS_WITH_RECAST)
    target_compile_definitions(talus_viewer PRIVATE TALUS_WITH_RECAST)
    target_link_libraries(talus_viewer PRIVATE talus::nav)
endif()
