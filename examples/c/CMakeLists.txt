# The hosts of the C API: this folder's, and those in ../python and ../csharp.
enable_language(C)
include(${PROJECT_SOURCE_DIR}/cmake/Bindings.cmake)

add_executable(c_crater crater.c)
set_target_properties(c_crater PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
talus_warnings(c_crater)
target_link_libraries(c_crater PRIVATE talus::c $<$<PLATFORM_ID:Linux>:m>)
# A sanitizer's runtime must be the first library that a program loads.
string(REGEX MATCHALL "-fsanitize=[^ ]+" sanitizers "${CMAKE_CXX_FLAGS}")
target_link_options(c_crater PRIVATE ${sanitizers})
if(sanitizers)
    # Clang leaves the library's checks of C++ to the program.
    set_target_properties(c_crater PROPERTIES LINKER_LANGUAGE CXX)
endif()

talus_csharp_program(Artillery ../csharp/Artillery.cs)

if(TALUS_BUILD_TESTS)
    add_test(NAME Examples.CMeasuresACrater COMMAND c_crater)
    talus_python_test(Examples.PythonTakesDepthsInALoop ${PROJECT_SOURCE_DIR}/examples/python/depth_camera.py)
    talus_csharp_test(Examples.CSharpFiresAShell ${TALUS_MONO} Artillery.exe)
endif()
