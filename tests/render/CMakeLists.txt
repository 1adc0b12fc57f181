add_library(talus_render_support STATIC cracks.cpp drawing.cpp kept_light.cpp)
target_link_libraries(talus_render_support PUBLIC talus_test_support talus::check talus::vulkan)
talus_test_code(talus_render_support)

talus_tests(render LIGHT SOURCES bound_test.cpp budget_test.cpp classic_rules_test.cpp gpu_layer_test.cpp holes_test.cpp host_test.cpp morph_test.cpp
            picture_test.cpp shipped_tuning_test.cpp show_test.cpp streaming_test.cpp targets_test.cpp
            LIBRARIES talus_render_support talus_model_support talus::appearance)
talus_tests(look LIGHT SOURCES displacement_test.cpp edits_test.cpp host_passes_test.cpp labels_test.cpp light_test.cpp
            materials_test.cpp shadows_test.cpp host_choices_test.cpp LIBRARIES talus_render_support talus_model_support talus::appearance talus::query)
talus_host_material(look_tests probe_material probe_material.hlsl)
# These replace operator new and some of Vulkan's functions, so each is a program of its own.
talus_tests(allocation LIGHT SOURCES allocation_test.cpp LIBRARIES talus_render_support talus_model_support ${CMAKE_DL_LIBS})
talus_tests(driver_view LIGHT SOURCES device_limits_test.cpp driver_view_test.cpp
            LIBRARIES talus_render_support talus_model_support ${CMAKE_DL_LIBS})
talus_tests(overrun LIGHT SOURCES overrun_test.cpp spirv_bounds.cpp
            LIBRARIES talus_render_support talus_model_support talus::appearance ${CMAKE_DL_LIBS})
talus_embed_shaders(overrun_tests test_shaders spirv FROM ${CMAKE_CURRENT_SOURCE_DIR} NAMES unguarded_read)
find_package(Python3 3.10 REQUIRED)
add_test(NAME Shaders.GuardNoReadByAnOperator
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_guards.py ${PROJECT_SOURCE_DIR}/shaders)
if(TALUS_WITH_GDAL)
    talus_tests(scenery LIGHT SOURCES model_cracks_test.cpp models_test.cpp water_test.cpp
                LIBRARIES talus_render_support talus_model_support talus::model_files)
    talus_tests(real_terrain LIGHT SOURCES real_terrain_test.cpp LIBRARIES talus_render_support talus::formats)
endif()
