# The C++ library is the host here, and the C API's second opinion.
talus_tests(c LIGHT SOURCES answers_test.cpp drawing_test.cpp first_sizes_test.cpp misuse_test.cpp resources.cpp
            resources_test.cpp LIBRARIES talus::appearance talus::c talus::vulkan ${CMAKE_DL_LIBS})

enable_language(C)
set(headers ${PROJECT_SOURCE_DIR}/include)
add_test(NAME CLibrary.ExportsJustTheHeader
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.sh $<TARGET_FILE:talus_c> ${headers}/talus/talus.h)
# A later field could hide in padding, and leave a struct's size as it was.
add_test(NAME CLibrary.HasAHeaderOfC99WithoutHiddenPadding
         COMMAND ${CMAKE_C_COMPILER} -std=c99 -Wall -Wextra -Wpedantic -Wpadded -Werror -fsyntax-only
                 ${headers}/talus/talus.h)

# What stands for the drawing calls under TALUS_WITH_VULKAN=OFF.
add_library(c_without_graphics MODULE ../../src/c/boundary.cpp ../../src/c/no_graphics.cpp)
target_compile_definitions(c_without_graphics PRIVATE TALUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(c_without_graphics PRIVATE talus::core)
talus_use_internals(c_without_graphics)
talus_warnings(c_without_graphics)
talus_compile_quickly(c_without_graphics)

add_executable(save_lit_world save_lit_world.cpp)
target_include_directories(save_lit_world PRIVATE ..)
target_link_libraries(save_lit_world PRIVATE talus::appearance)
talus_warnings(save_lit_world)
set(lit_world ${CMAKE_CURRENT_BINARY_DIR}/lit.talus)
add_custom_command(TARGET save_lit_world POST_BUILD COMMAND save_lit_world ${lit_world})

include(${PROJECT_SOURCE_DIR}/cmake/Bindings.cmake)
find_program(TALUS_CLANG NAMES clang-19 clang)
add_test(NAME CBindings.AreGeneratedFromThisHeader
         COMMAND ${TALUS_PYTHON} -B ${PROJECT_SOURCE_DIR}/tools/generate_bindings --check --clang ${TALUS_CLANG})
if(NOT TALUS_PYTHON OR NOT TALUS_CLANG)
    set_tests_properties(CBindings.AreGeneratedFromThisHeader PROPERTIES DISABLED ON)
endif()
talus_python_test(CBindings.Python ${CMAKE_CURRENT_SOURCE_DIR}/binding_test.py)
talus_python_test(CBindings.PythonDeclarations ${CMAKE_CURRENT_SOURCE_DIR}/declarations_test.py ${CMAKE_C_COMPILER}
                  ${headers} $<TARGET_FILE:talus_c> $<TARGET_FILE:c_without_graphics>)
talus_python_test(CBindings.PythonDrawing ${CMAKE_CURRENT_SOURCE_DIR}/drawing_test.py ${lit_world}
                  $<BOOL:${TALUS_WITH_D3D12}>)
talus_csharp_program(DrawingTest DrawingTest.cs)
talus_csharp_test(CBindings.CSharpDrawing ${TALUS_MONO} DrawingTest.exe ${lit_world})
talus_csharp_program(BindingTest BindingTest.cs)
talus_csharp_test(CBindings.CSharp bash -o pipefail -c
                  "'${TALUS_MONO}' BindingTest.exe | '${CMAKE_C_COMPILER}' -fsyntax-only -I '${headers}' -xc -")
