// Compiles as HLSL and as C++.
#ifndef TALUS_MESH_LAYOUT
#define TALUS_MESH_LAYOUT

static const int chunk_cells = 64;  // Along each side.
static const int chunk_vertices = chunk_cells + 1;

#endif
