// An instance is a chunk: a part of a stored tile. Its index table does the stitching.
#include "ground_vertex.hlsli"

TALUS_PUSHED(uint first_chunk);

GroundVertex main(uint vertex: SV_VertexID, uint instance: SV_InstanceID) {
    const TileFrame chunk = frame_of(view_tiles[first_chunk + instance]);
    const int2 corner = int2(int(vertex) % (chunk_cells + 1), int(vertex) / (chunk_cells + 1));
    return ground_vertex(surface_vertex(geometry, chunk, chunk.slot, corner),
                         float2(chunk.level, chunk.level));
}
