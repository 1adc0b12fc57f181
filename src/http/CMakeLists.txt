talus_find(CURL::libcurl)

talus_library(http answer.cpp back_off.cpp connection.cpp endpoint.cpp http_reader.cpp)
target_link_libraries(talus_http PUBLIC talus::base PRIVATE CURL::libcurl)
