talus_find(GDAL::GDAL OpenEXR::OpenEXR)

talus_library(formats ascii_grid.cpp assumed_scale.cpp color_map.cpp colours.cpp coordinate_system.cpp disk_files.cpp
              exr_raster.cpp gdal_messages.cpp gdal_raster.cpp gdalwarp_advice.cpp height_band.cpp height_coding.cpp
              import.cpp interlaced_png.cpp levels.cpp load_materials.cpp local_dataset.cpp mosaic.cpp
              netcdf_raster.cpp open_map.cpp placed_mosaic.cpp placement.cpp point_grid.cpp raster_rows.cpp
              raw_layout.cpp raw_raster.cpp smoothing.cpp source_files.cpp text_file.cpp text_member.cpp
              texture_file.cpp texture_rows.cpp tile_seams.cpp tiled_build.cpp void_markers.cpp vrt.cpp warped_coverage.cpp
              web_tile.cpp)
talus_vectorise(talus_formats)
target_link_libraries(talus_formats PUBLIC talus::appearance talus::scene talus::world
                      PRIVATE GDAL::GDAL OpenEXR::OpenEXR)
