#pragma once

#include <functional>

namespace talus {

/// Calls `work` for each index below `count`, on all cores, and returns when all are done.
/// If a call throws, the remaining indices are dropped and the exception comes out here.
void parallel_for(int count, const std::function<void(int)>& work);

}  // namespace talus
