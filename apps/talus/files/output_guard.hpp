#pragma once

// From a command's options to the plan that `outputs::objection_to` judges. An objection is a UsageError.

#include "inputs/load_log.hpp"
#include "options.hpp"
#include "outputs/guard.hpp"
#include "talus/file_lock.hpp"
#include "terminal/supervision.hpp"

namespace talus::tool {

/// Before any work is done: refuses outputs that have no folder, or that the options name as inputs too.
void check_output_names(const Options& options, std::vector<outputs::Output> outputs);

/// Once all inputs are open: refuses outputs that would lose anybody's work.
void check_outputs(const Options& options, const LoadLog& read, std::vector<outputs::Output> outputs);

/// Refuses to remove a file that the command reads.
void check_removals(const Options& options, const LoadLog& read,
                    const std::vector<std::filesystem::path>& files);

/// The first file is the one that the user named, and the others go beside it.
std::vector<outputs::Output> with_side_files(const std::vector<std::filesystem::path>& files);

/// The world that a command writes. Make it before reading the input, which may be the same file: until it
/// ends, other commands that write this world wait.
class WorldOutput {
public:
    WorldOutput(const Options& options, std::string command);

    /// As `check_outputs`. Returns what the world must record.
    Provenance check(const LoadLog& read);

    /// Checks again just before the world takes its name, since a file may have appeared there meanwhile.
    ProgressCallback checking_at_end(Supervision& supervision) const;

private:
    outputs::Plan plan_;
    bool overwrites_;
    FileLock lock_;
};

}  // namespace talus::tool
