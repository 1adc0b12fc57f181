talus_find(GDAL::GDAL OpenEXR::OpenEXR PNG::PNG)

talus_library(exports area.cpp editors.cpp export.cpp exr_writer.cpp file_kinds.cpp gdal_support.cpp geotiff_writer.cpp
              gltf_writer.cpp hole_mask.cpp lonlat.cpp maps.cpp mesh_export.cpp mesh_plan.cpp mesh_surface.cpp
              obj_writer.cpp picture_export.cpp png_writer.cpp raw_writer.cpp sample_coding.cpp surface_rows.cpp
              tile_mesh.cpp)
talus_vectorise(talus_exports)
target_link_libraries(talus_exports PUBLIC talus::world
                      PRIVATE GDAL::GDAL OpenEXR::OpenEXR PNG::PNG)
