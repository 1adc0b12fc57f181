talus_find(GDAL::GDAL OpenEXR::OpenEXR)

talus_library(exports . mesh picture)
talus_vectorise(talus_exports)
target_link_libraries(talus_exports PUBLIC talus::world
                      PRIVATE talus::mesh_writers talus::pictures GDAL::GDAL OpenEXR::OpenEXR)
