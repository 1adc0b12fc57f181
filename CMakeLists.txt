cmake_minimum_required(VERSION 3.25)
project(Talus VERSION 0.1.0 DESCRIPTION "Terrain within a promised pixel error" LANGUAGES CXX)

option(TALUS_WITH_GDAL "Import heightmaps through GDAL" ON)
option(TALUS_EMBED_FMT "Compile fmt in, so that no shared library of it is needed" OFF)
option(TALUS_BUILD_TOOL "Build the talus command" ${PROJECT_IS_TOP_LEVEL})
option(TALUS_BUILD_TESTS "Build the tests" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Targets.cmake)
include(cmake/Shaders.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)

add_subdirectory(src)
if(TALUS_BUILD_TOOL)
    add_subdirectory(apps/talus)
endif()
if(TALUS_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
