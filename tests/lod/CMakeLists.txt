talus_tests(lod SOURCES classic_rules_test.cpp raster_rules_test.cpp selection_test.cpp water_plan_test.cpp
            LIBRARIES talus::appearance talus::lod)
