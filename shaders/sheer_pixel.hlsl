#include "sheer_triangle.hlsli"

float main(SheerTriangle sheer) : SV_Depth {
    return geometry.near_m / sheer_distance_m(sheer);
}
