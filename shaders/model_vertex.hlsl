// Draws a model's base mesh, with no tessellator.
#include "model_corner.hlsli"

ModelPixel main(uint index: SV_VertexID, uint instance: SV_InstanceID) {
    const ModelControlPoint own = drawn_corner(index, instance);
    return model_pixel(own, own, own, float3(1.0f, 0.0f, 0.0f), own.position.xyz, own.position.xyz, 1.0f);
}
