# No graphics driver, so that ThreadSanitizer sees every thread's code.
talus_tests(streaming SOURCES displacement_test.cpp jobs_test.cpp load_ahead_test.cpp loader_test.cpp planning_test.cpp
            request_queue_test.cpp slot_pool_test.cpp LIBRARIES talus::edit talus::lod)
