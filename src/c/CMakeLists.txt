add_library(talus_c SHARED boundary.cpp cameras_and_looks.cpp edits.cpp queries.cpp worlds.cpp)
talus_component(c)
set_target_properties(talus_c PROPERTIES OUTPUT_NAME talus VERSION ${PROJECT_VERSION} SOVERSION 0
                      DEFINE_SYMBOL TALUS_C_EXPORTS CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(talus_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(talus_c PRIVATE TALUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(talus_c PRIVATE talus::query talus::view)
talus_use_internals(talus_c)
talus_warnings(talus_c)
talus_keep_nans(talus_c)
talus_compile_quickly(talus_c)

if(TALUS_WITH_VULKAN)
    target_sources(talus_c PRIVATE named_settings.cpp offscreens.cpp render_structs.cpp renderers.cpp)
    target_link_libraries(talus_c PRIVATE talus::vulkan)
else()
    target_sources(talus_c PRIVATE no_graphics.cpp)
endif()

if(WIN32)
    # The name that P/Invoke and ctypes look for.
    set_target_properties(talus_c PROPERTIES PREFIX "")
elseif(NOT APPLE)
    target_link_options(talus_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    set_target_properties(talus_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
