#define TALUS_PARTITIONING "integer"
#include "factor_hull.hlsli"
