talus_find(PNG::PNG)
find_path(TALUS_STB_INCLUDE_DIR stb_easy_font.h PATH_SUFFIXES stb REQUIRED)

talus_library(pictures)
target_include_directories(talus_pictures SYSTEM PRIVATE ${TALUS_STB_INCLUDE_DIR})
target_link_libraries(talus_pictures PUBLIC talus::core PRIVATE PNG::PNG)
