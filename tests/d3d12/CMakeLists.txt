set(sources bound_test.cpp faults_test.cpp host_test.cpp likeness_test.cpp reflection_test.cpp targets_test.cpp)
if(NOT TALUS_WITH_D3D12)
    talus_skipped_tests("TALUS_WITH_D3D12 is off" ${sources})
    return()
endif()

talus_tests(d3d12 LIGHT SOURCES ${sources} LIBRARIES talus_render_support talus_model_support talus::appearance talus::d3d12)
target_include_directories(d3d12_tests SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/src/d3d12/talus_shaders/talus_d3d12)
talus_host_material(d3d12_tests probe_material ../render/probe_material.hlsl
                    APIS vulkan d3d12)

if(TALUS_DXBC_COMPILER MATCHES vkd3d-compiler)
    find_package(Python3 3.10 REQUIRED)
    add_test(NAME Direct3D.ShadersAreSound
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_dxbc.py ${TALUS_DXBC_COMPILER}
                     ${PROJECT_BINARY_DIR}/src/d3d12/talus_shaders/talus_d3d12)
endif()
