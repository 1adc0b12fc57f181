talus_find(Boost::headers)

talus_library(gpu)
target_link_libraries(talus_gpu PUBLIC talus::core Boost::headers)
