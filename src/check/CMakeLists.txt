# It does not link lod: the checker must fraction nothing with the selection that it checks.
talus_library(check)
target_link_libraries(talus_check PUBLIC talus::view)
