# Debian has no Windows builds of Talus's dependencies, but their headers suit any system. This lends them through
# a folder of links, since the rest of /usr/include is for Linux. With it the static libraries compile; to link a
# program, leave it out and give real builds of the dependencies in CMAKE_FIND_ROOT_PATH.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed}/include)
file(GLOB recast RELATIVE /usr/include /usr/include/recastnavigation/*.h)
file(GLOB stb RELATIVE /usr/include /usr/include/stb/*.h)
foreach(header IN ITEMS boost fmt glm hwy nlohmann png.h pngconf.h pnglibconf.h tiny_gltf.h tl
                        toml++ vk_video vulkan xxhash.h zstd.h zstd_errors.h ${recast} ${stb})
    cmake_path(GET header FILENAME name)
    file(CREATE_LINK /usr/include/${header} ${borrowed}/include/${name} SYMBOLIC)
endforeach()
list(APPEND CMAKE_FIND_ROOT_PATH ${borrowed})
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /)

foreach(target IN ITEMS Boost::headers fmt::fmt fmt::fmt-header-only glm::glm nlohmann_json::nlohmann_json
                        PkgConfig::model_formats PkgConfig::zstd PNG::PNG RecastNavigation::Detour
                        RecastNavigation::Recast tl::expected Vulkan::Vulkan)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${borrowed}/include)
endforeach()
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY=1)

# The C library's sources compile like the rest, but there is nothing to link them with.
set(CMAKE_CXX_CREATE_SHARED_LIBRARY "<CMAKE_COMMAND> -E true")
