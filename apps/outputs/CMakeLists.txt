talus_find(Boost::headers)

add_library(talus_outputs STATIC existing_file.cpp guard.cpp)
talus_warnings(talus_outputs)
talus_compile_quickly(talus_outputs)
target_include_directories(talus_outputs INTERFACE ..)
target_link_libraries(talus_outputs PUBLIC talus::scene PRIVATE Boost::headers ${TALUS_FMT})
