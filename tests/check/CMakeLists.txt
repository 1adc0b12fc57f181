talus_tests(check SOURCES checker_test.cpp LIBRARIES talus::check)
