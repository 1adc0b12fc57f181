// The bodies of the single-header libraries, for a build that must not need their shared ones.

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define TINYGLTF_IMPLEMENTATION

#include <tiny_gltf.h>
