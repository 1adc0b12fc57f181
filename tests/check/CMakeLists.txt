talus_tests(check SOURCES judge_test.cpp LIBRARIES talus::check)
