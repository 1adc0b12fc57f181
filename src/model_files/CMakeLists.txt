talus_find(PkgConfig::model_formats nlohmann_json::nlohmann_json)

talus_library(model_files gltf_accessor.cpp gltf_document.cpp gltf_json.cpp gltf_materials.cpp gltf_parts.cpp
              gltf_reader.cpp gltf_writer.cpp model_files.cpp obj_materials.cpp obj_reader.cpp obj_text.cpp
              obj_writer.cpp polygons.cpp side_files.cpp)
talus_compile_quickly(talus_model_files)
target_link_libraries(talus_model_files PUBLIC talus::model PRIVATE nlohmann_json::nlohmann_json)

if(TALUS_EMBED_MODEL_FORMATS)
    target_sources(talus_model_files PRIVATE embedded_formats.cpp)
    set_source_files_properties(embedded_formats.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(talus_model_files SYSTEM PRIVATE ${model_formats_INCLUDE_DIRS})
else()
    target_link_libraries(talus_model_files PRIVATE PkgConfig::model_formats)
endif()
