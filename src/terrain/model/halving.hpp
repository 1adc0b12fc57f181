#pragma once

// How each level follows from the one below. Each function fills a rectangle of the coarser band, and the
// finer must hold what lies under that, with one place more on every side.

#include <glm/ext/vector_uint4_sized.hpp>

#include "terrain/model/band.hpp"
#include "terrain/model/tile_layout.hpp"

namespace talus {

/// Every second sample, and the last.
void halve(const Band<std::int32_t>& finer, GridRect samples, Band<std::int32_t>& heights);

/// The low-pass heights of `level`. They are rounded to a power of two of codes that changes a slope by under
/// 1/512, which makes them cheap to store. `spacing_steps` is the smaller spacing, in height steps.
void smooth_and_halve(const Band<std::int32_t>& finer, int level, GridRect samples, const TileLayout& layout,
                      double spacing_steps, Band<std::int32_t>& smoothed);

/// Every second texel, under a [1 2 1] filter.
void halve(const Band<glm::u8vec4>& finer, GridRect places, Band<glm::u8vec4>& texels);

/// Flags of 0 or 1. A cell is a hole if all of it is.
void halve_holes(const Band<std::uint8_t>& finer, GridRect cells, Band<std::uint8_t>& holes);
/// At level 0 it is one if any corner has the `hole_flag`.
void find_holes(const Band<std::uint8_t>& flags, GridRect cells, Band<std::uint8_t>& holes);

}  // namespace talus
