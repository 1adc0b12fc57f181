talus_tests(query SOURCES brute_force.cpp collider_test.cpp layout_test.cpp live_test.cpp point_test.cpp ray_test.cpp
            streaming_test.cpp sweep_test.cpp LIBRARIES talus::query talus::appearance)

find_package(Bullet QUIET MODULE)
if(BULLET_FOUND)
    target_sources(query_tests PRIVATE bullet_test.cpp)
    target_include_directories(query_tests SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(query_tests PRIVATE ${BULLET_LIBRARIES})
else()
    talus_skipped_tests("Bullet was not found" bullet_test.cpp)
endif()
