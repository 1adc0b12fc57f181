// The depth targets of deferred shading. Each has 0 where it has nothing.
#ifndef TALUS_DRAWN_DEPTHS
#define TALUS_DRAWN_DEPTHS

#include "resources.hlsli"

Texture2D<float> depth_target;
Texture2D<float> water_depth;
Texture2D<float> model_depth;

struct DrawnDepths {
    float ground;
    float water;
    float models;
};

DrawnDepths depths_at(int2 pixel) {
    DrawnDepths depths = { depth_target.Load(int3(pixel, 0)), 0.0f, 0.0f };
    if (has_water != 0) depths.water = water_depth.Load(int3(pixel, 0));
    if (has_models != 0) depths.models = model_depth.Load(int3(pixel, 0));
    // What is beyond the host's far plane gives way to the sky.
    depths.ground *= step(rasteriser.far_depth, depths.ground);
    depths.water *= step(rasteriser.far_depth, depths.water);
    depths.models *= step(rasteriser.far_depth, depths.models);
    return depths;
}

float nearest_of(DrawnDepths depths) {
    return max(depths.ground, max(depths.water, depths.models));
}

#endif
