#pragma once

// What Unity's and Unreal's terrain imports ask for.

#include "io/raster/export/picture/sample_coding.hpp"

namespace talus::exports {

/// Fails for a kind of file or a size that the editor does not take.
void check_for_editor(Editor editor, const ExportSettings& settings, FileKind kind);

/// The size that loses least, of those that the editor takes.
glm::ivec2 size_for_editor(Editor editor, MapKind map, glm::ivec2 samples, std::vector<std::string>& notes);

/// `corner_m` is the host's position of the north-west corner, at a height of 0.
std::vector<Setting> editor_fields(Editor editor, const GridShape& shape, const SampleCoding& coding,
                                   glm::dvec3 corner_m, std::vector<std::string>& notes);

}  // namespace talus::exports
