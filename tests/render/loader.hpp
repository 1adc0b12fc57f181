#pragma once

#include <dlfcn.h>

namespace talus::test {

/// For a program that defines one of Vulkan's functions itself, to stand between Talus and the loader.
template <class Function>
Function from_loader(const char* name) {
    return reinterpret_cast<Function>(dlsym(RTLD_NEXT, name));
}

}  // namespace talus::test
