talus_find(Boost::headers)

talus_library(lod block_decoding.cpp chunk_selection.cpp chunk_tables.cpp eye_level.cpp factor_grid.cpp forecast.cpp
              frame_plan.cpp holding_back.cpp horizon.cpp load_ahead.cpp page_selection.cpp pool_sizes.cpp reference_selection.cpp
              relief_selection.cpp shadow_plan.cpp slope_selection.cpp slot_pool.cpp tile_selection.cpp tile_supply.cpp
              view_constants.cpp view_light.cpp view_streaming.cpp
              model_plan.cpp model_shadows.cpp scenery_plan.cpp water_plan.cpp)
target_link_libraries(talus_lod PUBLIC talus::model talus::view talus::water Boost::headers)
