#include "files/output_guard.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "errors.hpp"
#include "inputs/inputs.hpp"
#include "talus/output_file.hpp"

namespace talus::tool {
namespace fs = std::filesystem;
namespace {

/// Its `read` has the files that the options name, and those that have come to light in reading them.
outputs::Plan plan_of(const Options& options, std::vector<outputs::Output> outputs,
                      const LoadLog& read = {}) {
    outputs::Plan plan = outputs::plan_reading(
        options.scene, is_scene_file(options.input) ? options.input : fs::path(), std::move(outputs));
    plan.is_repeatable = true;
    plan.read.insert(plan.read.end(), {options.input, options.camera_path});
    std::ranges::copy(options.more_inputs, std::back_inserter(plan.read));
    std::ranges::copy(read.files, std::back_inserter(plan.read));
    return plan;
}

void raise_objection(const std::optional<outputs::Objection>& objection) {
    if (!objection) return;
    throw UsageError(objection->cause + (objection->can_be_overruled ? "; give another name, or --overwrite"
                                                                     : "; give it a name of its own"));
}

void enforce(const outputs::Plan& plan, bool overwrites) {
    raise_objection(overwrites ? outputs::conflict_in(plan) : outputs::objection_to(plan));
}

FileLock turn_at_world(const Options& options) {
    const fs::path& path = options.output;
    std::error_code ignored;
    // Commands know a world by its extension.
    if (!has_extension(path, ".talus") && !is_other(fs::status(path, ignored)))
        fail<UsageError>("'{}' is no name for a world; end it in .talus", path.string());
    check_output_names(options, {{path, outputs::Kind::world}});
    return take(FileLock::acquire(path, [&] {
        print_message("note", fmt::format("waiting for another program that writes '{}'", path.string()));
    }));
}

}  // namespace

void check_output_names(const Options& options, std::vector<outputs::Output> outputs) {
    for (const outputs::Output& output : outputs) {
        std::error_code ignored;
        if (!output.path.empty() && fs::status(output.path, ignored).type() == fs::file_type::not_found)
            take(OutputFile::target_of(output.path));
    }
    raise_objection(outputs::conflict_in(plan_of(options, std::move(outputs))));
}

void check_outputs(const Options& options, const LoadLog& read, std::vector<outputs::Output> outputs) {
    enforce(plan_of(options, std::move(outputs), read), options.overwrite);
}

void check_removals(const Options& options, const LoadLog& read, const std::vector<fs::path>& files) {
    // One by one, since two of the names may lead to one file.
    for (const fs::path& file : files)
        raise_objection(outputs::conflict_in(plan_of(options, {{file}}, read)));
}

std::vector<outputs::Output> with_side_files(const std::vector<fs::path>& files) {
    std::vector<outputs::Output> outputs;
    outputs.reserve(files.size());
    for (const fs::path& file : files)
        outputs.push_back(
            {file, outputs::Kind::other, outputs.empty() ? outputs::Role::named : outputs::Role::side_file});
    return outputs;
}

WorldOutput::WorldOutput(const Options& options, std::string command)
    : plan_(plan_of(options, {{options.output, outputs::Kind::world}})),
      overwrites_(options.overwrite),
      lock_(turn_at_world(options)) {
    plan_.command = std::move(command);
}

Provenance WorldOutput::check(const LoadLog& read) {
    std::ranges::copy(read.files, std::back_inserter(plan_.read));
    enforce(plan_, overwrites_);
    return outputs::provenance_for(plan_, plan_.outputs.front().path);
}

ProgressCallback WorldOutput::checking_at_end(Supervision& supervision) const {
    return [this, &supervision](const Progress& now) {
        if (now.stage == Progress::Stage::building && now.share >= 1) enforce(plan_, overwrites_);
        return supervision.report(now);
    };
}

}  // namespace talus::tool
