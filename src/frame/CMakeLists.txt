talus_library(frame)
target_link_libraries(talus_frame PUBLIC talus::edit talus::lod)
