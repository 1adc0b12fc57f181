find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(talus backend.cpp bench_command.cpp check_command.cpp command_line.cpp compare_command.cpp console.cpp
               doctor_command.cpp render_warnings.cpp drawing_flags.cpp edit_command.cpp edit_flags.cpp edit_inputs.cpp
               export_command.cpp export_flags.cpp flag_values.cpp frame_files.cpp frame_writer.cpp info_command.cpp
               info_json.cpp inputs.cpp interruption.cpp json_reports.cpp layer_names.cpp main.cpp materials.cpp
               model_commands.cpp navigation_commands.cpp navigation_flags.cpp output_guard.cpp progress_bar.cpp
               query_commands.cpp query_flags.cpp reconcile.cpp render_command.cpp reports.cpp sources.cpp staging.cpp
               timing.cpp view_command.cpp views.cpp world_commands.cpp world_flags.cpp)
talus_warnings(talus)
talus_compile_quickly(talus)
target_compile_definitions(talus PRIVATE TALUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(talus PRIVATE talus_outputs talus::appearance talus::check talus::load_models talus::model_files
                      talus::pictures talus::query talus::scene talus::vulkan CLI11::CLI11
                      nlohmann_json::nlohmann_json ${TALUS_FMT})
if(TALUS_WITH_VIEWER)
    target_compile_definitions(talus PRIVATE TALUS_WITH_VIEWER)
    target_link_libraries(talus PRIVATE talus_viewer)
endif()
if(TALUS_WITH_D3D12)
    target_compile_definitions(talus PRIVATE TALUS_WITH_D3D12)
    target_link_libraries(talus PRIVATE talus::d3d12)
endif()
if(TALUS_WITH_CURL)
    target_compile_definitions(talus PRIVATE TALUS_WITH_CURL)
    target_link_libraries(talus PRIVATE talus::http)
endif()
if(TALUS_WITH_RECAST)
    target_compile_definitions(talus PRIVATE TALUS_WITH_RECAST)
    target_link_libraries(talus PRIVATE talus::nav)
endif()
if(TALUS_WITH_GDAL)
    target_compile_definitions(talus PRIVATE TALUS_WITH_GDAL)
    target_link_libraries(talus PRIVATE talus::exports talus::formats)
endif()
