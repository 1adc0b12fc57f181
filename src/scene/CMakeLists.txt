# Only the headers of toml++, so that the runtime build needs no library of it.
find_path(TALUS_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

talus_library(scene baked_look.cpp forms.cpp key_advice.cpp material_tables.cpp scene.cpp scene_changes.cpp
              scene_materials.cpp scene_models.cpp scene_reading.cpp scene_text.cpp scene_water.cpp scene_writing.cpp
              scenery.cpp scenery_tables.cpp setting.cpp setting_table.cpp studio.cpp toml_editor.cpp word_forms.cpp)
target_include_directories(talus_scene SYSTEM PRIVATE ${TALUS_TOML_INCLUDE_DIR})
target_link_libraries(talus_scene PUBLIC talus::model talus::view talus::water PRIVATE talus::appearance talus::pictures)
