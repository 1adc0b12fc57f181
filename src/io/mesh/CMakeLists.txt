talus_find(PkgConfig::model_formats nlohmann_json::nlohmann_json)

talus_library(model_files)
talus_compile_quickly(talus_model_files)
target_link_libraries(talus_model_files PUBLIC talus::model PRIVATE talus::mesh_writers nlohmann_json::nlohmann_json)

if(TALUS_EMBED_MODEL_FORMATS)
    target_sources(talus_model_files PRIVATE embedded/libraries.cpp)
    set_source_files_properties(embedded/libraries.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(talus_model_files SYSTEM PRIVATE ${model_formats_INCLUDE_DIRS})
else()
    target_link_libraries(talus_model_files PRIVATE PkgConfig::model_formats)
endif()
