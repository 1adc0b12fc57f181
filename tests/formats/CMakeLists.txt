if(NOT TALUS_WITH_GDAL)
    return()
endif()
find_package(GDAL REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
talus_find(PkgConfig::hdf5)

talus_tests(formats LIGHT SOURCES band_meaning_test.cpp color_map_test.cpp colours_test.cpp coverage_test.cpp
            exr_test.cpp file_kinds_test.cpp files_read_test.cpp import_test.cpp large_import_test.cpp
            local_only_test.cpp materials_test.cpp mosaic_test.cpp netcdf_test.cpp picture_files_test.cpp
            placement_test.cpp raw_band_test.cpp raw_test.cpp real_files_test.cpp smoothing_test.cpp source_map.cpp
            text_grid_test.cpp tiled_build_test.cpp undeclared_voids_test.cpp
            LIBRARIES talus::formats talus::pictures GDAL::GDAL OpenEXR::OpenEXR PkgConfig::hdf5 PNG::PNG)
