#pragma once

#include "core/jobs.hpp"
#include "terrain/format/attachments.hpp"
#include "terrain/format/virtual_texture.hpp"
#include "terrain/material/appearance/bitmaps.hpp"

namespace talus {

/// Adds the pages of every level of a virtual texture.
void add_pages(const Jobs& jobs, const VirtualTexture& virtual_texture, Texels finest,
               MemoryAttachments& attachments);

}  // namespace talus
