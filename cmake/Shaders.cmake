# An installed package sets TALUS_SHADER_DIR, and includes this file for talus_host_material.
cmake_policy(VERSION 3.25)
if(TALUS_SHADER_DIR)
    set_property(GLOBAL PROPERTY TALUS_SHADER_DIR ${TALUS_SHADER_DIR})
else()
    cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH talus_root)
    set_property(GLOBAL PROPERTY TALUS_SHADER_DIR ${talus_root}/shaders)
endif()

# Compiles an HLSL file for a stage (vert, tesc, tese, frag or comp), validates the result, and writes it
# to OUTPUT as a list of 32-bit words. Further arguments are macros to define. Everything that depends on the
# HLSL compiler is in this function.
function(talus_compile_shader source stage output)
    find_program(TALUS_GLSLANG glslangValidator REQUIRED)
    find_program(TALUS_SPIRV_VAL spirv-val REQUIRED)
    get_property(shader_dir GLOBAL PROPERTY TALUS_SHADER_DIR)
    cmake_path(GET output STEM name)
    list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE macros)
    # For vulkan1.3 glslang's HLSL front end writes buffers that are not valid.
    set(compile ${TALUS_GLSLANG} --quiet -V -D --target-env vulkan1.1 -S ${stage} -e main
                -I${shader_dir} ${macros} ${source})
    add_custom_command(
        OUTPUT ${output}
        BYPRODUCTS ${output}.spv
        COMMAND ${compile} -o ${output}.spv
        COMMAND ${TALUS_SPIRV_VAL} --target-env vulkan1.1 ${output}.spv
        COMMAND ${compile} -x -o ${output} --depfile ${output}.d
        DEPENDS ${source}
        DEPFILE ${output}.d
        COMMENT "Compiling shader ${name}"
        VERBATIM)
endfunction()

# Every shader, and no C++.
if(PROJECT_NAME STREQUAL Talus)
    add_custom_target(talus_shaders)
endif()

# From FILE.STAGE.KIND..., sets `file`, `stage`, `name` and `macros`.
function(talus_parse_shader shader)
    string(REPLACE "." ";" parts ${shader})
    list(POP_FRONT parts file stage)
    set(name ${file})
    set(macros "")
    foreach(kind IN LISTS parts)
        string(TOUPPER TALUS_${kind} macro)
        list(APPEND macros ${macro})
        set(name ${kind}_${name})
    endforeach()
    return(PROPAGATE file stage name macros)
endfunction()

# Makes "FORMAT/shaders.hpp" of the given arrays. Further arguments are the files that those include.
function(talus_add_shader_header target format arrays)
    add_custom_target(${target}_shaders DEPENDS ${ARGN})
    add_dependencies(${target} ${target}_shaders)
    add_dependencies(talus_shaders ${target}_shaders)
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/generated/${format}/shaders.hpp
         CONTENT "#pragma once\n#include <cstdint>\nnamespace talus::${format} {\n${arrays}}\n")
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

# Takes shaders as NAME.STAGE. The target can then include "spirv/shaders.hpp" and use talus::spirv::NAME.
# Their sources are NAME.hlsl in shaders/, or in the folder given after FROM.
# NAME.STAGE.KIND compiles the same source with TALUS_KIND defined, as talus::spirv::KIND_NAME.
# NAME.STAGE.KIND.OTHER defines both, and is OTHER_KIND_NAME.
function(talus_embed_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" FROM "")
    if(NOT given_FROM)
        set(given_FROM ${PROJECT_SOURCE_DIR}/shaders)
    endif()
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/spirv)
    set(arrays "")
    set(outputs "")
    foreach(shader IN LISTS given_UNPARSED_ARGUMENTS)
        talus_parse_shader(${shader})
        talus_compile_shader(${given_FROM}/${file}.hlsl ${stage} ${folder}/${name}.inc ${macros})
        list(APPEND outputs ${folder}/${name}.inc)
        string(APPEND arrays "inline constexpr std::uint32_t ${name}[] = {\n#include \"${name}.inc\"\n};\n")
    endforeach()
    talus_add_shader_header(${target} spirv "${arrays}" ${outputs})
endfunction()

# Compiles SOURCE, an HLSL file that defines `change_material` as in shaders/host_material.hlsli, into the shaders
# that colour the ground. The target can then include "MATERIAL.hpp", and set RendererSettings::material to
# &MATERIAL.
function(talus_host_material target material source)
    if(NOT material MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
        message(FATAL_ERROR "talus_host_material: '${material}' will name a C++ variable; give an identifier")
    endif()
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/talus_materials/${target})
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    if(NOT EXISTS ${source})
        message(FATAL_ERROR "talus_host_material: there is no file ${source}")
    endif()
    # glslang takes no absolute path in an #include.
    file(MAKE_DIRECTORY ${folder})
    file(REAL_PATH ${folder} folder)
    file(RELATIVE_PATH included ${folder} ${source})
    set(arrays "")
    set(members "")
    set(outputs "")
    foreach(shader shade.comp shade.comp.water shaded_composite_pixel.frag shaded_composite_pixel.frag.water
                   forward_ground_pixel.frag forward_sheer_pixel.frag)
        talus_parse_shader(${shader})
        set(joined ${folder}/${material}_${file}.hlsl)
        file(CONFIGURE OUTPUT ${joined} CONTENT "#include \"${file}.hlsl\"\n#include \"${included}\"\n")
        set(array ${material}_${name})
        talus_compile_shader(${joined} ${stage} ${folder}/${array}.inc TALUS_HOST_MATERIAL ${macros})
        list(APPEND outputs ${folder}/${array}.inc)
        string(APPEND arrays "inline constexpr std::uint32_t ${array}[] = {\n#include \"${array}.inc\"\n};\n")
        string(APPEND members "    .${name} = ${array},\n")
    endforeach()
    string(CONCAT header "#pragma once\n#include \"talus/vulkan/material_shaders.hpp\"\n${arrays}"
           "inline constexpr talus::vulkan::MaterialShaders ${material}{\n${members}};\n")
    file(CONFIGURE OUTPUT ${folder}/${material}.hpp CONTENT "${header}")
    add_custom_target(${target}_${material} DEPENDS ${outputs})
    add_dependencies(${target} ${target}_${material})
    if(TARGET talus_shaders)
        add_dependencies(talus_shaders ${target}_${material})
    endif()
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
