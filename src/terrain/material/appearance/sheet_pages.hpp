#pragma once

#include "terrain/format/attachments.hpp"
#include "terrain/format/sheets.hpp"
#include "terrain/material/appearance/bitmaps.hpp"

namespace talus {

/// Adds the pages of every level of a sheet.
void add_pages(const Sheet& sheet, Texels finest, MemoryAttachments& attachments);

}  // namespace talus
