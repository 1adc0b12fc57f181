#pragma once

#include "options.hpp"

namespace talus::tool {

// Each throws a UsageError or another exception if it cannot do its job.

void run_generate(const Options& options);
void run_bake(const Options& options);
void run_info(const Options& options);
void run_height(const Options& options);
void run_raycast(const Options& options);
void run_sight(const Options& options);
void run_edit(const Options& options);
void run_navmesh(const Options& options);
void run_path(const Options& options);
void run_export(const Options& options);
/// `info` and `export`, given a model.
void run_model_info(const Options& options);
void run_model_export(const Options& options);
void run_render(const Options& options);
void run_view(const Options& options);
void run_check(const Options& options);
void run_bench(const Options& options);
/// `bench --compare`.
void run_compare(const Options& options);
void run_doctor(const Options& options);

}  // namespace talus::tool
