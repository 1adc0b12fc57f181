#pragma once

#include "terrain/format/attachments.hpp"
#include "terrain/format/virtual_texture.hpp"
#include "terrain/material/appearance/bitmaps.hpp"

namespace talus {

/// Adds the pages of every level of a virtual texture.
void add_pages(const VirtualTexture& virtual_texture, Texels finest, MemoryAttachments& attachments);

}  // namespace talus
