// Hands each corner of each patch to the hull shader.
#include "model_corner.hlsli"

ModelControlPoint main(uint index: SV_VertexID, uint instance: SV_InstanceID) {
    return drawn_corner(index, instance);
}
