# A script: compiles SOURCE with COMPILER, and writes OUTPUT as a list of 32-bit words. MACROS are parted by commas.
# Everything that depends on a shader compiler is in this file.
string(REPLACE "," ";" macros "${MACROS}")
list(TRANSFORM macros PREPEND -DTALUS_)
set(flags -I${SHADER_DIR} ${macros})
set(binary ${OUTPUT}.${FORMAT})
cmake_path(GET COMPILER STEM compiler_name)
string(TOLOWER ${compiler_name} compiler_name)

# A file's name ends in its stage, unless it is a compute shader.
set(stages compute vertex hull domain pixel)
set(spirv_stages comp vert tesc tese frag)
set(dxbc_stages cs_5_0 vs_5_0 hs_5_0 ds_5_0 ps_5_0)
set(index 0)
if(SOURCE MATCHES "_(vertex|hull|domain|pixel)\\.hlsl$")
    list(FIND stages ${CMAKE_MATCH_1} index)
endif()
list(GET ${FORMAT}_stages ${index} stage)

if(FORMAT STREQUAL spirv)
    # For vulkan1.3 glslang's HLSL front end writes buffers that are not valid.
    execute_process(COMMAND ${COMPILER} --quiet -V -D --target-env vulkan1.1 --auto-map-bindings -S ${stage} -e main
                            ${flags} ${SOURCE} -o ${binary}
                    RESULT_VARIABLE failed OUTPUT_VARIABLE messages)
    if(failed)
        message(FATAL_ERROR "${messages}")
    endif()
    execute_process(COMMAND ${VALIDATOR} --target-env vulkan1.1 ${binary} COMMAND_ERROR_IS_FATAL ANY)
elseif(compiler_name STREQUAL fxc)
    execute_process(COMMAND ${COMPILER} -nologo -O3 -T ${stage} -E main ${flags} -DTALUS_DIRECT3D -Fo ${binary} ${SOURCE}
                    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
else()
    # vkd3d-compiler has no -D or -I, so the C++ compiler preprocesses for it.
    execute_process(COMMAND ${PREPROCESSOR} -E -P -undef -x c ${flags} -DTALUS_DIRECT3D -DTALUS_VKD3D ${SOURCE}
                    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    # It tries to unroll every loop that has no attribute, which takes it a hundred times as long as the rest.
    string(REGEX REPLACE "([;{})]|else)([ \n]*)(for|while) \\(" "\\1\\2[loop] \\3 (" text "${text}")
    file(WRITE ${OUTPUT}.hlsl "${text}")
    execute_process(COMMAND ${COMPILER} -x hlsl -b dxbc-tpf -p ${stage} -o ${binary} ${OUTPUT}.hlsl
                    RESULT_VARIABLE failed ERROR_VARIABLE messages)
    if(failed)
        message(FATAL_ERROR "${COMPILER}, which must be of version 2.0 or later, failed:\n${messages}")
    endif()
    # libvkd3d 1.2 runs `mov a.yzw, b.xyzw` as a copy of all four components. It gets `b.yyzw` right, which means the
    # same and is what FXC writes. vkd3d-dxbc then renews the checksum.
    set(respell [[s/(\x36\0\0\x05\xe2[\0\x20]\x10\0.{4})\x46(?=[\x0e\x1e]\x10\0)/$1\x56/gs]])
    cmake_path(REPLACE_FILENAME COMPILER vkd3d-dxbc OUTPUT_VARIABLE signer)
    execute_process(COMMAND perl -0777 -pe ${respell} ${binary}
                    COMMAND ${signer} --ignore-checksum --emit
                    OUTPUT_FILE ${binary}.signed COMMAND_ERROR_IS_FATAL ANY)
    file(RENAME ${binary}.signed ${binary})
endif()

file(READ ${binary} bytes HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words ${bytes})
file(WRITE ${OUTPUT} "${words}")
