talus_find(GDAL::GDAL OpenEXR::OpenEXR PkgConfig::hdf5)

talus_library(formats . files formats heights mosaic place textures)
talus_vectorise(talus_formats)
target_link_libraries(talus_formats PUBLIC talus::appearance talus::scene talus::world
                      PRIVATE GDAL::GDAL OpenEXR::OpenEXR PkgConfig::hdf5)
