# Every library that Talus's own libraries link. The build, the installed CMake package, the pkg-config files and
# the .deb all read this one table.

# Describes an imported target. It is found by one of
#   PACKAGE   arguments for find_package
#   LIBRARY   a library and a header, where there is no package file
#   MODULES   pkg-config modules, which are also what Talus's own pkg-config files require.
# FLAGS stand in those files where there is no module. DEBIAN names the packages that hold it.
# BUILD_ONLY says that it is only headers, and that no public header includes them.
function(talus_dependency target)
    set_property(GLOBAL PROPERTY TALUS_DEPENDENCY_${target} ${ARGN})
endfunction()

talus_dependency(Boost::headers PACKAGE Boost DEBIAN libboost-dev BUILD_ONLY)
talus_dependency(CURL::libcurl PACKAGE CURL 7.87 MODULES libcurl DEBIAN libcurl4-openssl-dev)
talus_dependency(fmt::fmt PACKAGE fmt MODULES fmt DEBIAN libfmt-dev)
talus_dependency(fmt::fmt-header-only PACKAGE fmt DEBIAN libfmt-dev BUILD_ONLY)
talus_dependency(GDAL::GDAL PACKAGE GDAL MODULES gdal DEBIAN libgdal-dev)
talus_dependency(glm::glm PACKAGE glm MODULES glm DEBIAN libglm-dev)
talus_dependency(nlohmann_json::nlohmann_json PACKAGE nlohmann_json DEBIAN nlohmann-json3-dev BUILD_ONLY)
talus_dependency(OpenEXR::OpenEXR PACKAGE OpenEXR 3 MODULES OpenEXR DEBIAN libopenexr-dev)
talus_dependency(PkgConfig::hdf5 MODULES hdf5 DEBIAN libhdf5-dev)
talus_dependency(PkgConfig::model_formats MODULES tinygltf stb DEBIAN libtinygltf-dev libstb-dev)
talus_dependency(PkgConfig::vkd3d MODULES libvkd3d DEBIAN libvkd3d-dev)
talus_dependency(PkgConfig::zstd MODULES libzstd DEBIAN libzstd-dev pkg-config)
talus_dependency(PNG::PNG PACKAGE PNG MODULES libpng DEBIAN libpng-dev)
talus_dependency(RecastNavigation::Detour LIBRARY Detour DetourNavMesh.h FLAGS -lDetour DEBIAN librecast-dev)
talus_dependency(RecastNavigation::Recast LIBRARY Recast Recast.h FLAGS -lRecast DEBIAN librecast-dev)
talus_dependency(Threads::Threads PACKAGE Threads FLAGS -pthread DEBIAN libc6-dev)
talus_dependency(tl::expected PACKAGE tl-expected DEBIAN libexpected-dev)
talus_dependency(Vulkan::Vulkan PACKAGE Vulkan 1.3 MODULES vulkan DEBIAN libvulkan-dev)

# Sets dependency_PACKAGE, dependency_MODULES and the rest.
macro(talus_look_up target)
    get_property(dependency GLOBAL PROPERTY TALUS_DEPENDENCY_${target})
    if(NOT dependency)
        message(FATAL_ERROR "${target} is not in the table of cmake/Dependencies.cmake; add it there")
    endif()
    cmake_parse_arguments(dependency BUILD_ONLY "" "PACKAGE;LIBRARY;MODULES;FLAGS;DEBIAN" ${dependency})
endmacro()

# Makes the target if it can, and otherwise says in the variable PROBLEM what is missing. A target that the host
# already has is used as it is.
function(talus_try_to_find target problem)
    set(${problem} "" PARENT_SCOPE)
    if(TARGET ${target})
        return()
    endif()
    talus_look_up(${target})
    string(REGEX REPLACE ".*::" "" name ${target})
    if(dependency_PACKAGE)
        find_package(${dependency_PACKAGE} QUIET)
        list(JOIN dependency_PACKAGE " " sought)
    elseif(dependency_LIBRARY)
        list(POP_FRONT dependency_LIBRARY sought header)
        find_library(TALUS_${name}_LIBRARY ${sought})
        find_path(TALUS_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES recastnavigation)
        if(TALUS_${name}_LIBRARY AND TALUS_${name}_INCLUDE_DIR)
            add_library(${target} UNKNOWN IMPORTED)
            set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${TALUS_${name}_LIBRARY}
                                  INTERFACE_INCLUDE_DIRECTORIES ${TALUS_${name}_INCLUDE_DIR})
        endif()
    else()
        find_package(PkgConfig QUIET)
        if(PKG_CONFIG_FOUND)
            pkg_check_modules(${name} QUIET IMPORTED_TARGET ${dependency_MODULES})
        endif()
        list(JOIN dependency_MODULES ", " sought)
        string(APPEND sought " through pkg-config")
    endif()
    if(NOT TARGET ${target})
        list(JOIN dependency_DEBIAN " " packages)
        set(${problem} "needs ${sought}, which was not found (on Debian, install ${packages})" PARENT_SCOPE)
    endif()
endfunction()

# Makes each of the given targets, or stops.
function(talus_find)
    foreach(target IN LISTS ARGN)
        talus_try_to_find(${target} problem)
        if(problem)
            message(FATAL_ERROR "Talus ${problem}. TALUS_COMPONENTS and the TALUS_WITH options leave parts out.")
        endif()
    endforeach()
endfunction()
