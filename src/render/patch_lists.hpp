#pragma once

// Starting and drawing lists of patches, which the ground and the water share.

#include "render/frame_context.hpp"

namespace talus::render {

/// For drawing each list's batches from the index buffer. They then lack only the number of batches.
void set_index_arguments(std::span<shader::uint> counters);
/// What buffers are sized for. It has only two steps, since each makes them again.
shader::uint tiles_to_allow_for(std::span<const shader::ViewTile> tiles);
/// Makes empty lists over these tiles, and binds them. On the compute path it clears their depth.
void start_lists(FrameContext& frame, PatchLists& lists, std::span<const shader::ViewTile> tiles);
/// For the shaders that follow.
void bind_lists(FrameContext& frame, const PatchLists& lists);
/// The arguments of the dispatch or draw that works through one of them.
gpu::Indirect arguments_of(const PatchLists& lists, shader::uint list);
/// For a selection shader: enough groups for each patch of each tile.
glm::ivec3 groups_for_patches(const FrameContext& frame);

/// Into `lists.depth`, on any path.
void draw_depth(FrameContext& frame, PatchLists& lists);

/// What a mesh's vertices carry to the rasteriser.
enum class VertexOutputs : std::uint8_t { depth, forward, overlay };

/// Through the hardware's rasteriser, in a pass that has begun. The compute path's mesh is the grid path's.
/// `drawing` has all but the stages before the pixel shader. The patches of the slow-path list take
/// `sheer_pixel` instead of its own.
void draw_patches(FrameContext& frame, PatchLists& lists, VertexOutputs outputs,
                  gpu::PipelineDescription drawing, gpu::Code sheer_pixel);

}  // namespace talus::render
