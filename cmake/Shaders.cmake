# Compiles shaders/NAME.hlsl for a stage (vert, tesc, tese, frag or comp), validates the result, and writes it
# to OUTPUT as a list of 32-bit words. Everything that depends on the HLSL compiler is in this function.
function(talus_compile_shader name stage output)
    find_program(TALUS_GLSLANG glslangValidator REQUIRED)
    find_program(TALUS_SPIRV_VAL spirv-val REQUIRED)
    set(source ${PROJECT_SOURCE_DIR}/shaders/${name}.hlsl)
    # For vulkan1.3 glslang's HLSL front end writes buffers that are not valid.
    set(compile ${TALUS_GLSLANG} --quiet -V -D --target-env vulkan1.1 -S ${stage} -e main
                -I${PROJECT_SOURCE_DIR}/shaders ${source})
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

# Takes shaders as NAME.STAGE. The target can then include "spirv/shaders.hpp" and use talus::spirv::NAME.
function(talus_embed_shaders target)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/spirv)
    set(arrays "")
    foreach(shader IN LISTS ARGN)
        string(REPLACE "." ";" parts ${shader})
        list(GET parts 0 name)
        list(GET parts 1 stage)
        talus_compile_shader(${name} ${stage} ${folder}/${name}.inc)
        target_sources(${target} PRIVATE ${folder}/${name}.inc)
        string(APPEND arrays "inline constexpr std::uint32_t ${name}[] = {\n#include \"${name}.inc\"\n};\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/shaders.hpp
         CONTENT "#pragma once\n#include <cstdint>\nnamespace talus::spirv {\n${arrays}}\n")
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
