talus_tests(world SOURCES appearance_test.cpp bake_test.cpp void_fill_test.cpp open_voids_test.cpp
            building_test.cpp displacement_errors_test.cpp grid_codec_test.cpp holes_test.cpp file_mark_test.cpp output_file_test.cpp patch_table_test.cpp
            pyramid_test.cpp surface_test.cpp world_file_test.cpp LIBRARIES talus::appearance)
