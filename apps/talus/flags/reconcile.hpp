#pragma once

#include "options.hpp"

namespace talus::tool {

/// Makes the scene of INPUT and the flags, and fills in what follows from it. Flags that cannot work
/// together, or with the scene file, are a UsageError; a scene file that is bad by itself is not.
void reconcile(Options& options);

}  // namespace talus::tool
