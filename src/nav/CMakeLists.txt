talus_find(RecastNavigation::Recast)

talus_library(nav)
target_link_libraries(talus_nav PUBLIC talus::query PRIVATE talus::detour RecastNavigation::Recast)
