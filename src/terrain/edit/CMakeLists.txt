talus_library(edit)
talus_vectorise(talus_edit)
target_link_libraries(talus_edit PUBLIC talus::world)
