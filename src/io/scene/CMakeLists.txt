# Only the headers of toml++, so that the runtime build needs no library of it.
find_path(TALUS_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

talus_library(scene)
talus_compile_quickly(talus_scene)
target_include_directories(talus_scene SYSTEM PRIVATE ${TALUS_TOML_INCLUDE_DIR})
target_link_libraries(talus_scene PUBLIC talus::model talus::view talus::water
                      PRIVATE talus::appearance talus::pictures)
