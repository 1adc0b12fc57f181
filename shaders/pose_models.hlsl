// Skins and places every vertex of some instances of one model, before anything is tessellated.
#define TALUS_WRITES
#include "model_resources.hlsli"

[numthreads(TALUS_MODEL_GROUP_SIZE, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
    if (thread.x >= draw.count) return;
    const ModelInstance instance = instances[draw.first_instance + thread.y];
    const ModelVertex vertex = model_vertices[thread.x];
    Joint skin = (Joint)0;
    [unroll]
    for (int which = 0; which < 4; ++which)
        skin = add_joint(skin, joints[instance.first_joint + joint_of(vertex, which)], vertex.weights[which]);
    posed_vertices[instance.first_vertex + thread.x] = pose_vertex(vertex, skin, instance.facing);
}
