if(TALUS_EMBED_FMT)
    set(TALUS_FMT fmt::fmt-header-only)
else()
    set(TALUS_FMT fmt::fmt)
endif()

function(talus_warnings target)
    if(NOT MSVC)
        # Vulkan's structs are meant to be partly filled, and grid indices are signed on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                               -Wno-sign-conversion -Wno-missing-field-initializers)
    endif()
    # A unit of many files keeps GCC's garbage collector busy for a tenth of its time.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD)
        target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=600000)
    endif()
endfunction()

# For tests and user interfaces, where full optimisation doubles the time to build and gains nothing.
function(talus_compile_quickly target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<BOOL:${TALUS_SANITIZED}>:-O0>)
    endif()
endfunction()

# A host's -ffast-math would remove the tests for NaN. Call it before talus_vectorise, whose flags it would undo.
function(talus_keep_nans target)
    if(NOT MSVC AND NOT PROJECT_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE -fno-fast-math)
    endif()
endfunction()

# Lets loops with square roots and comparisons of floats vectorise. It changes no result. Nor is any
# product fused into a sum, so that bakes and edits give the same bytes on every processor.
function(talus_vectorise target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=off)
    endif()
endfunction()

# Lets a target include the headers under src/ and those shared with the shaders.
function(talus_use_internals target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)
    target_link_libraries(${target} PRIVATE ${TALUS_FMT})
endfunction()

# Names the target talus_NAME as talus::NAME, here and in the installed package.
function(talus_component name)
    add_library(talus::${name} ALIAS talus_${name})
    set_target_properties(talus_${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY TALUS_MADE_COMPONENTS ${name})
    # A host builds only what it links.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT TALUS_INSTALL)
        set_target_properties(talus_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# Makes talus::NAME from the .cpp files in the given folders, or else in the current one, but not in those below them.
# A file whose name ends in _windows or _posix is built only there.
function(talus_library name)
    set(folders ${ARGN})
    if(NOT folders)
        set(folders .)
    endif()
    list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
    else()
        list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
    endif()
    add_library(talus_${name} STATIC ${sources})
    talus_component(${name})
    set_target_properties(talus_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
    target_compile_features(talus_${name} PUBLIC cxx_std_20)
    target_include_directories(talus_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    talus_use_internals(talus_${name})
    talus_warnings(talus_${name})
    talus_keep_nans(talus_${name})
endfunction()
