// A patch's single control point: all that its vertices need, fetched once.
#ifndef TALUS_PATCH_CONTROL_POINT
#define TALUS_PATCH_CONTROL_POINT

struct ControlPoint {
    int4 place : PLACE;  // The tile's origin and first_fine.
    int4 rest : REST;    // Its level and slot (-1 for no patch), and the two words of the listed patch.
};

struct PatchFactors {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
};

#endif
