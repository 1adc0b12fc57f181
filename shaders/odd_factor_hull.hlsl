#define TALUS_PARTITIONING "fractional_odd"
#include "factor_hull.hlsli"
