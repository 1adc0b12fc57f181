#define TALUS_FORWARD
#include "grid_vertex.hlsl"
