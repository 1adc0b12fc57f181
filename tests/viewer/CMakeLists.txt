if(NOT TARGET talus_viewer OR NOT TARGET talus_tool_support)
    return()
endif()
find_package(PNG REQUIRED)
find_package(Vulkan REQUIRED)
find_package(X11 REQUIRED)

talus_tests(viewer LIGHT SOURCES camera_rig_test.cpp document_test.cpp editing_test.cpp exports_test.cpp
            materials_test.cpp saving_test.cpp scenery_updater_test.cpp
            LIBRARIES talus::appearance talus_viewer)
if(TALUS_WITH_RECAST)
    target_sources(viewer_tests PRIVATE agent_test.cpp)
endif()

add_library(talus_flaky_display MODULE flaky_display.cpp)
target_link_libraries(talus_flaky_display PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
talus_warnings(talus_flaky_display)

talus_tests(window LIGHT SOURCES running_viewer.cpp screen.cpp viewer_window.cpp virtual_desktop.cpp
            window_editing_test.cpp window_scenery_test.cpp window_test.cpp
            LIBRARIES talus_tool_support talus::pictures talus::scene PNG::PNG X11::X11)
if(TALUS_WITH_RECAST)
    target_sources(window_tests PRIVATE window_agent_test.cpp)
endif()
# Xlib defines macros such as None and Status.
set_source_files_properties(screen.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(window_tests PRIVATE TALUS_FLAKY_DISPLAY="$<TARGET_FILE:talus_flaky_display>")
add_dependencies(window_tests talus_flaky_display)
