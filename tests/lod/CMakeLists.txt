talus_tests(lod SOURCES raster_rules_test.cpp selection_test.cpp LIBRARIES talus::lod)
