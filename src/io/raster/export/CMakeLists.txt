talus_find(GDAL::GDAL OpenEXR::OpenEXR PNG::PNG)

talus_library(exports)
talus_vectorise(talus_exports)
target_link_libraries(talus_exports PUBLIC talus::world
                      PRIVATE GDAL::GDAL OpenEXR::OpenEXR PNG::PNG)
