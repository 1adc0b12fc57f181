// What a view knows of all that is not terrain. All structs are in rows of 16 bytes.
#ifndef TALUS_SHARED_SCENERY
#define TALUS_SHARED_SCENERY

#include "shared/water_patch.hlsli"

TALUS_SHARED_BEGIN

// As `water_label` and `model_label`.
TALUS_CONSTANT int layer_of_water = -2;
TALUS_CONSTANT int layer_of_models = -3;

// The models' shadow maps are the quarters of one picture. A point takes the first that holds it.
TALUS_CONSTANT int model_cascade_count = 4;
// A cascade holds a point that is this many texels from its edges, which leaves room for the filter.
TALUS_CONSTANT float model_cascade_border = 6.0f;

struct ModelCascade {
    float4 x;  // Rows of the matrix from eye-relative metres to its clip space.
    float4 y;
    float3 unused;
    float texel_m;
};

struct ViewModelShadows {
    float4 z;  // The same for all of them. Greater is nearer to the sun.
    int2 unused;
    int count;
    int side;
};

struct ViewScenery {
    ViewWater water;
    Wave waves[wave_count];
    WaterLevel water_splits[water_levels];  // From the finest.
    ViewModelShadows model_shadows;
    ModelCascade model_cascades[model_cascade_count];
};

TALUS_SHARED_END
#endif
