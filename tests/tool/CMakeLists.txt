if(NOT TALUS_BUILD_TOOL OR NOT TALUS_WITH_GDAL)
    return()
endif()
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

add_library(talus_tool_support STATIC run_tool.cpp)
target_compile_definitions(talus_tool_support PRIVATE TALUS_TOOL="$<TARGET_FILE:talus>")
target_link_libraries(talus_tool_support PUBLIC talus_test_support)
add_dependencies(talus_tool_support talus)
talus_test_code(talus_tool_support)

talus_tests(tool LIGHT SOURCES bad_input_test.cpp bake_command_test.cpp commands_test.cpp detail_test.cpp edit_test.cpp
            export_test.cpp import_test.cpp many_frames_test.cpp materials_test.cpp overwrite_test.cpp
            raycast_test.cpp scenery_test.cpp
            LIBRARIES talus_tool_support talus::pictures talus::query talus::water nlohmann_json::nlohmann_json PNG::PNG)
target_sources(tool_tests PRIVATE answers_test.cpp)
if(TALUS_WITH_D3D12)
    target_sources(tool_tests PRIVATE direct3d_test.cpp)
else()
    talus_skipped_tests("TALUS_WITH_D3D12 is off" direct3d_test.cpp)
endif()
if(TALUS_WITH_CURL)
    target_sources(tool_tests PRIVATE failing_server_test.cpp url_test.cpp)
endif()
if(TALUS_WITH_RECAST)
    target_sources(tool_tests PRIVATE navigation_test.cpp)
    target_compile_definitions(tool_tests PRIVATE TALUS_WITH_RECAST)
endif()
