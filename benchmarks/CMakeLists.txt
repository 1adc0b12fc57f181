option(TALUS_WITH_OGRE "Compare with Ogre's Terrain component, if it is installed" ON)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(talus_compare command_line.cpp lineup.cpp main.cpp mesh_chunks.cpp mesh_contender.cpp
               mesh_textures.cpp report.cpp scene.cpp talus_contender.cpp timing.cpp)
talus_warnings(talus_compare)
talus_compile_quickly(talus_compare)
talus_use_internals(talus_compare)
talus_embed_shaders(talus_compare mesh_shaders spirv FROM ${CMAKE_CURRENT_SOURCE_DIR}/shaders NAMES mesh_vertex mesh_pixel)
target_link_libraries(talus_compare PRIVATE talus::pictures talus::vulkan CLI11::CLI11
                      nlohmann_json::nlohmann_json)

if(TALUS_WITH_GDAL)
    find_package(GDAL REQUIRED)
    add_executable(talus_mountain_tiff mountain_tiff.cpp)
    talus_warnings(talus_mountain_tiff)
    talus_use_internals(talus_mountain_tiff)
    target_link_libraries(talus_mountain_tiff PRIVATE talus::world GDAL::GDAL)
endif()

if(TALUS_WITH_OGRE)
    # The terrain material is written against 1.12's interface.
    find_package(OGRE 1.12 CONFIG QUIET COMPONENTS Terrain)
    find_package(OpenGL QUIET)
endif()
if(TALUS_WITH_OGRE AND OGRE_FOUND AND OGRE_VERSION VERSION_LESS 1.13 AND TARGET OpenGL::GL)
    target_sources(talus_compare PRIVATE ogre_contender.cpp ogre_material.cpp)
    target_link_libraries(talus_compare PRIVATE OgreTerrain OpenGL::GL ${CMAKE_DL_LIBS})
    set_property(SOURCE ogre_contender.cpp PROPERTY COMPILE_DEFINITIONS
                 TALUS_OGRE_PLUGIN="${OGRE_PLUGIN_DIR}/RenderSystem_GL3Plus")
else()
    message(STATUS "talus_compare is built without Ogre")
    target_sources(talus_compare PRIVATE ogre_absent.cpp)
endif()

add_executable(talus_stream stream.cpp)
talus_warnings(talus_stream)
talus_use_internals(talus_stream)
talus_compile_quickly(talus_stream)
target_link_libraries(talus_stream PRIVATE talus::vulkan)

add_executable(talus_edits edits.cpp)
talus_warnings(talus_edits)
talus_use_internals(talus_edits)
talus_compile_quickly(talus_edits)
target_link_libraries(talus_edits PRIVATE talus::vulkan)

if(TARGET talus::model_files)
    add_executable(talus_scenery scenery.cpp)
    talus_warnings(talus_scenery)
    talus_use_internals(talus_scenery)
    talus_compile_quickly(talus_scenery)
    target_link_libraries(talus_scenery PRIVATE talus::model_files talus::vulkan)
endif()

add_executable(talus_looks looks.cpp scene.cpp)
talus_warnings(talus_looks)
talus_use_internals(talus_looks)
talus_compile_quickly(talus_looks)
target_link_libraries(talus_looks PRIVATE talus::check talus::vulkan)

add_subdirectory(queries)
if(TALUS_WITH_RECAST)
    add_subdirectory(navigation)
endif()

if(TALUS_BUILD_TESTS AND TALUS_BUILD_TOOL)
    # Its table appears only if Talus met its bound and validation had no message.
    set(world ${CMAKE_CURRENT_BINARY_DIR}/mountains.talus)
    add_test(NAME Compare.HasMountains COMMAND talus generate --samples 129 --spacing 480 -o ${world}.high.talus)
    # The views are those of the canyon, which is lower.
    add_test(NAME Compare.HasAWorld COMMAND talus bake ${world}.high.talus --origin=0,-2000,0 -o ${world})
    set_tests_properties(Compare.HasMountains PROPERTIES FIXTURES_SETUP compare_mountains)
    add_test(NAME Compare.RunsUnderValidation
             COMMAND talus_compare ${world} --size 160x90 --rounds 1 --validate --only talus,mesh)
    set_tests_properties(Compare.HasAWorld PROPERTIES FIXTURES_REQUIRED compare_mountains FIXTURES_SETUP compare_world)
    set_tests_properties(Compare.RunsUnderValidation PROPERTIES FIXTURES_REQUIRED compare_world
                         PASS_REGULAR_EXPRESSION "sum +mesh +[1-9]")
endif()
