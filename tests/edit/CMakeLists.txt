talus_tests(edit SOURCES frozen_test.cpp history_test.cpp made_up_ground_test.cpp paint_names_test.cpp
            refusals_test.cpp saving_test.cpp shapes_test.cpp tables_test.cpp
            LIBRARIES talus::appearance talus::edit)
