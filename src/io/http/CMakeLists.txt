talus_find(CURL::libcurl)

talus_library(http)
talus_compile_quickly(talus_http)
target_link_libraries(talus_http PUBLIC talus::core PRIVATE CURL::libcurl)
