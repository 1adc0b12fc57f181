if(NOT TALUS_BUILD_TOOL OR NOT TALUS_WITH_GDAL)
    return()
endif()
find_package(nlohmann_json REQUIRED)

talus_tests(tool SOURCES bad_input_test.cpp commands_test.cpp detail_test.cpp many_frames_test.cpp run_tool.cpp
            LIBRARIES talus::pictures nlohmann_json::nlohmann_json)
set_source_files_properties(run_tool.cpp PROPERTIES COMPILE_DEFINITIONS TALUS_TOOL="$<TARGET_FILE:talus>")
add_dependencies(tool_tests talus)
