#include "core/home_process.hpp"

#ifndef _WIN32
#include <pthread.h>
#endif

#include <new>

namespace talus {

int HomeProcess::fork_count() {
    // It changes only in a new child, which has one thread.
    static int count = 0;
#ifndef _WIN32
    [[maybe_unused]] static const bool is_counting = [] {
        if (pthread_atfork(nullptr, nullptr, [] { ++count; }) != 0) throw std::bad_alloc();
        return true;
    }();
#endif
    return count;
}

}  // namespace talus
