#pragma once

// Each of these fails with the cause.

#include "talus/model_files.hpp"

namespace talus::model_files {

ModelFile read_gltf(const std::filesystem::path& path);
ModelFile read_obj(const std::filesystem::path& path);

void write_gltf(const TessellatedMesh& mesh, const std::filesystem::path& path, bool is_binary);
void write_obj(const TessellatedMesh& mesh, const std::filesystem::path& path);
std::vector<std::filesystem::path> obj_files(const TessellatedMesh& mesh, const std::filesystem::path& path);

/// Adds it, unless it is there already or the list is too long to read.
void add_note(std::vector<std::string>& notes, std::string note);

/// Readers call it before they spend memory on that many.
void check_triangle_count(std::size_t count);

}  // namespace talus::model_files
