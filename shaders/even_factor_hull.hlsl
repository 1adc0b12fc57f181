#define TALUS_PARTITIONING "fractional_even"
#include "factor_hull.hlsli"
