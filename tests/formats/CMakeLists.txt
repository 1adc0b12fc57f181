if(NOT TALUS_WITH_GDAL)
    return()
endif()
find_package(GDAL REQUIRED)
find_package(PNG REQUIRED)

talus_tests(formats SOURCES import_test.cpp large_import_test.cpp mosaic_test.cpp
            picture_files_test.cpp real_files_test.cpp source_map.cpp
            LIBRARIES talus::formats talus::pictures GDAL::GDAL PNG::PNG)
