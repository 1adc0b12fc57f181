find_package(Vulkan REQUIRED)

talus_tests(scene LIGHT SOURCES bad_scene_test.cpp changes_test.cpp materials_test.cpp reference_test.cpp scene_test.cpp
            scenery_test.cpp LIBRARIES talus::appearance talus::scene Vulkan::Headers)
