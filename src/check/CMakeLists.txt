# It does not link lod: the judge must share nothing with the selection that it judges.
talus_library(check)
target_link_libraries(talus_check PUBLIC talus::view)
