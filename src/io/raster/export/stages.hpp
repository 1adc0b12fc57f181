#pragma once

#include "io/raster/export/area.hpp"
#include "io/raster/export/file_kinds.hpp"
#include "talus/output_file.hpp"

namespace talus::exports {

// Each fills the file, ready to commit, and says in `exported` what it wrote.

void write_picture(const Job& job, FileKind kind, OutputFile& file, Exported& exported);
void write_mesh(const Job& job, OutputFile& file, Exported& exported);

}  // namespace talus::exports
