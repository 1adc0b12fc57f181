find_package(glfw3 3.3 REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian's library holds the GLFW and Vulkan backends too.
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_file(TALUS_VIEWER_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu
          DOC "The viewer's font; where it is missing, Dear ImGui's own is used")

add_library(talus_viewer STATIC backdrop.cpp camera_rig.cpp controls.cpp cost_panel.cpp desktop.cpp display.cpp
            document.cpp document_files.cpp document_saving.cpp editor.cpp event_queue.cpp exports.cpp
            file_watch.cpp frames.cpp gui.cpp gui_pass.cpp loading.cpp setting_rows.cpp material_edits.cpp mesh_view.cpp
            navigator.cpp notices.cpp overlays.cpp path_recorder.cpp pathfinder.cpp save_dialog.cpp
            scene_rows.cpp sculptor.cpp settings_panel.cpp sketch.cpp scenery_updater.cpp swapchain.cpp theme.cpp
            tool_marks.cpp tool_rows.cpp toolbox.cpp unsaved_changes.cpp unsaved_prompt.cpp viewer.cpp widgets.cpp
            window.cpp workbench.cpp world_saving.cpp)
talus_warnings(talus_viewer)
talus_compile_quickly(talus_viewer)
target_include_directories(talus_viewer INTERFACE ..)
target_compile_definitions(talus_viewer PRIVATE GLFW_INCLUDE_VULKAN TALUS_VIEWER_FONT="${TALUS_VIEWER_FONT}")
target_link_libraries(talus_viewer PUBLIC talus_outputs talus::query talus::scene talus::vulkan
                      PRIVATE talus::pictures PkgConfig::imgui glfw Threads::Threads ${TALUS_FMT})
if(TALUS_WITH_RECAST)
    target_compile_definitions(talus_viewer PRIVATE TALUS_WITH_RECAST)
    target_link_libraries(talus_viewer PRIVATE talus::nav)
endif()
