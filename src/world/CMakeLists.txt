talus_find(PkgConfig::zstd)
find_path(TALUS_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

talus_library(world appearance_data.cpp appearance_records.cpp bake.cpp file_format.cpp fill_level.cpp generate.cpp
              grid_codec.cpp halving.cpp height_grid.cpp hole_pyramid.cpp light_page.cpp mesh_error.cpp
              open_voids.cpp overlay.cpp paint_channels.cpp paint_move.cpp
              patch_records.cpp patch_table.cpp point_queries.cpp pyramid.cpp readers.cpp refinement.cpp relief.cpp
              sheets.cpp slopes.cpp sources.cpp tile_cache.cpp tile_edits.cpp tile_loader.cpp tile_store.cpp
              void_fill.cpp wish_queue.cpp world.cpp world_copy.cpp world_data.cpp world_file.cpp world_writer.cpp)
talus_vectorise(talus_world)
target_include_directories(talus_world SYSTEM PRIVATE ${TALUS_XXHASH_INCLUDE_DIR})
target_link_libraries(talus_world PUBLIC talus::base PRIVATE PkgConfig::zstd)
