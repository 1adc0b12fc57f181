talus_find(Boost::headers)

talus_library(view)
target_link_libraries(talus_view PUBLIC talus::world PRIVATE Boost::headers)
