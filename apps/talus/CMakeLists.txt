find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
talus_find(Boost::headers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(talus ${sources})
target_include_directories(talus PRIVATE .)
talus_warnings(talus)
talus_compile_quickly(talus)
target_compile_definitions(talus PRIVATE TALUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(talus PRIVATE talus_outputs talus::appearance talus::check talus::load_models talus::model_files
                      talus::pictures talus::query talus::scene talus::vulkan CLI11::CLI11
                      Boost::headers nlohmann_json::nlohmann_json ${TALUS_FMT})

# If the option is on, the sources see it as a macro, and the libraries after it are linked.
function(talus_tool_feature option)
    if(${option})
        target_compile_definitions(talus PRIVATE ${option})
        target_link_libraries(talus PRIVATE ${ARGN})
    endif()
endfunction()

talus_tool_feature(TALUS_WITH_VIEWER talus_viewer)
talus_tool_feature(TALUS_WITH_D3D12 talus::d3d12)
talus_tool_feature(TALUS_WITH_CURL talus::http)
talus_tool_feature(TALUS_WITH_RECAST talus::nav)
talus_tool_feature(TALUS_WITH_GDAL talus::exports talus::formats)
