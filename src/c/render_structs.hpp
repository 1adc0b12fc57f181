#pragma once

#include "talus/talus.h"
#include "talus/vulkan/renderer.hpp"

namespace talus::c {

vulkan::RendererSettings read_render_settings(const talus_render_settings* settings);
talus_statistics statistics_to_c(const FrameStatistics& own);

std::span<const std::byte> read_bytes(talus_bytes bytes);
/// The handle keeps them in `kept`.
void lend_bytes(Result<std::vector<std::byte>> bytes, std::vector<std::byte>& kept, talus_bytes* lent);

}  // namespace talus::c
