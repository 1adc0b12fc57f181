#define TALUS_FORWARD
#include "patch_domain.hlsl"
