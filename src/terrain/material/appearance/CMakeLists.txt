find_path(TALUS_STB_INCLUDE_DIR stb_easy_font.h PATH_SUFFIXES stb REQUIRED)

talus_library(appearance)
target_include_directories(talus_appearance SYSTEM PRIVATE ${TALUS_STB_INCLUDE_DIR})
target_link_libraries(talus_appearance PUBLIC talus::world)
