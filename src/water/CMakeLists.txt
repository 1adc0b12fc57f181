talus_library(water)
target_link_libraries(talus_water PUBLIC talus::world)
