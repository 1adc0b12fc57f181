#pragma once

#include <functional>

namespace talus {

/// The host's way to run a job once, soon, on any thread. Given one, Talus starts no thread for that work.
///
/// Talus calls it from several threads at once, and from within jobs. A job that loads tiles blocks while it
/// reads. A call that waits for jobs does their work itself meanwhile, so it ends even if none starts, and a
/// job that starts after that, or after its world is closed, does nothing. It may throw to refuse a job.
using JobSystem = std::function<void(std::function<void()> job)>;

}  // namespace talus
