if(TALUS_WITH_CURL)
    talus_find(CURL::libcurl)
    talus_tests(http LIGHT SOURCES bad_request_test.cpp bad_server_test.cpp reading_test.cpp
                LIBRARIES talus::http CURL::libcurl)
endif()
