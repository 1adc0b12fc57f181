talus_tests(query SOURCES brute_force.cpp collider_test.cpp layout_test.cpp live_test.cpp point_test.cpp ray_test.cpp
            sight_test.cpp streaming_test.cpp sweep_test.cpp LIBRARIES talus::query talus::appearance)

find_package(Bullet QUIET MODULE)
if(BULLET_FOUND)
    target_sources(query_tests PRIVATE bullet_test.cpp)
    target_include_directories(query_tests SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(query_tests PRIVATE ${BULLET_LIBRARIES})
else()
    talus_skipped_tests("Bullet was not found" bullet_test.cpp)
endif()

# tools/fetch-jolt gives a Jolt_ROOT. The test is a program of its own, since it needs Jolt's flags.
find_package(Jolt QUIET CONFIG)
if(Jolt_FOUND)
    # conda-forge's library lacks these two features, though its target names them, and it has no assertions.
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER|NDEBUG")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")
    add_executable(jolt_tests jolt_test.cpp)
    target_link_libraries(jolt_tests PRIVATE talus_test_support talus::query Jolt::Jolt)
    # Nor has it the type information that this sanitizer reads.
    target_compile_options(jolt_tests PRIVATE -Og -fno-sanitize=vptr)
    talus_use_internals(jolt_tests)
    talus_warnings(jolt_tests)
    gtest_discover_tests(jolt_tests DISCOVERY_MODE PRE_TEST)
else()
    talus_skipped_tests("Jolt was not found" jolt_test.cpp)
endif()
