talus_find(Boost::headers)

talus_library(model)
talus_vectorise(talus_model)
target_link_libraries(talus_model PUBLIC talus::view PRIVATE talus::appearance Boost::headers)
