talus_find(Boost::headers)

talus_library(lod . ../residency)
target_link_libraries(talus_lod PUBLIC talus::model talus::view talus::water Boost::headers)
