if(NOT TALUS_WITH_GDAL)
    return()
endif()
find_package(GDAL REQUIRED)
find_package(OpenEXR 3 REQUIRED)

talus_tests(exports LIGHT SOURCES heights_test.cpp lonlat_test.cpp maps_test.cpp mesh_test.cpp read_back.cpp refusals_test.cpp
            round_trip_test.cpp stopping_test.cpp voids_test.cpp
            LIBRARIES talus::edit talus::exports talus::formats talus::scene GDAL::GDAL OpenEXR::OpenEXR)
