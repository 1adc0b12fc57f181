talus_find(Boost::headers nlohmann_json::nlohmann_json)

talus_library(mesh_writers)
talus_compile_quickly(talus_mesh_writers)
target_link_libraries(talus_mesh_writers PRIVATE talus::pictures Boost::headers nlohmann_json::nlohmann_json)
