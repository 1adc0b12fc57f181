# The sanitize preset includes this before the rest of the project.

# Instrumented code takes over twice as long to optimise as to compile, so what computes little is left unoptimised.
set(TALUS_SANITIZED ON)
# The tests' precompiled header serves them at any level of optimisation.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-validate-pch>")

add_library(talus_sanitizer_defaults OBJECT ${CMAKE_CURRENT_LIST_DIR}/defaults.cpp)
link_libraries($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:talus_sanitizer_defaults>>)
