#include "guard.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "existing_file.hpp"
#include "talus/file_mark.hpp"
#include "talus/output_file.hpp"
#include "talus/scenery.hpp"
#include "talus/url.hpp"
#include "talus/world.hpp"

namespace talus::outputs {
namespace fs = std::filesystem;
namespace {

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

/// Its device and its inode, whatever links or spellings lead to it.
using FileIdentity = std::pair<dev_t, ino_t>;

/// Nothing unless it is a regular file.
std::optional<FileIdentity> identity_of(const fs::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return FileIdentity(status.st_dev, status.st_ino);
}

bool is_saved_over_itself(const Plan& plan, const Output& output) {
    if (output.kind == Kind::scene) return is_same_file(output.path, plan.scene);
    return output.kind == Kind::world && is_same_file(output.path, plan.terrain) &&
           format_of(output.path) == Format::world;
}

std::optional<std::string> loss_of_world(const Plan& plan, const Output& output) {
    const std::string name = output.path.string();
    if (output.kind != Kind::world) return fmt::format("'{}' is a world, and the new file is not", name);
    const Result<World> world = World::open(output.path);
    const Result<Provenance> provenance = world.and_then(&World::provenance);
    if (!provenance) return fmt::format("'{}' is a world that cannot be read, and it may hold edits", name);
    const bool is_own_output = provenance->input_key != 0 && *provenance == provenance_for(plan, output.path);
    if (!world->info().has_edits || is_own_output) return std::nullopt;
    return fmt::format("'{}' {} edits that the new world would lose", name,
                       provenance->command.empty() ? "may hold" : "holds");
}

std::optional<std::string> loss_by(const Plan& plan, const Output& output) {
    std::error_code ignored;
    if (!fs::is_regular_file(output.path, ignored) || is_saved_over_itself(plan, output)) return std::nullopt;
    const std::string name = output.path.string();
    if (output.role == Role::old_frame)
        return fmt::format("'{}' is left from a longer camera path, and would lie among the new frames",
                           name);
    if (format_of(output.path) == Format::world) return loss_of_world(plan, output);
    if (fs::file_size(output.path, ignored) == 0 || was_written_by_talus(output)) return std::nullopt;
    if (output.role == Role::side_file)
        return fmt::format("'{}' would be replaced too, and it is not as Talus wrote it", name);
    if (output.kind != Kind::scene && is_scene_file(output.path))
        return fmt::format("'{}' is a scene, and the new file is not", name);
    if (may_hold_heights(output.path))
        return fmt::format("'{}' may be a heightmap, and it is not as Talus wrote it", name);
    return std::nullopt;
}

/// FNV-1a, since the standard's hash may differ between builds.
std::uint64_t key_of(const std::string& text) {
    std::uint64_t key = 0xcbf29ce484222325;
    for (const unsigned char byte : text) key = (key ^ byte) * 0x100000001b3;
    return key;
}

}  // namespace

Plan plan_reading(const Scene& scene, const fs::path& scene_file, std::vector<Output> outputs) {
    Plan plan{.terrain = scene.terrain,
              .scene = scene_file,
              .read = scene.materials.files(),
              .outputs = std::move(outputs)};
    plan.read.push_back(scene.importance_file);
    for (const SceneModel& model : models_of(scene))
        std::ranges::copy(model.recipe.files(), std::back_inserter(plan.read));
    return plan;
}

std::optional<Objection> conflict_in(const Plan& plan) {
    std::set read{identity_of(plan.terrain), identity_of(plan.scene)};
    for (const fs::path& file : plan.read) read.insert(identity_of(file));
    read.erase(std::nullopt);
    std::set<fs::path> targets;
    for (const Output& output : plan.outputs) {
        std::error_code ignored;
        // A device or a pipe loses nothing.
        if (output.path.empty() || fs::is_other(output.path, ignored)) continue;
        const std::string name = output.path.string();
        if (read.contains(identity_of(output.path)) && !is_saved_over_itself(plan, output))
            return Objection{fmt::format("'{}' is also the input, or a file that it needs", name), false};
        const Result<fs::path> target = OutputFile::target_of(output.path);
        if (target && !targets.insert(*target).second)
            return Objection{fmt::format("'{}' is also another output", name), false};
    }
    return std::nullopt;
}

bool was_written_by_talus(const Output& output) {
    // These have no room for a mark, so their format stands in for one.
    if (output.kind == Kind::depth) return format_of(output.path) == Format::pfm;
    if (output.kind == Kind::statistics) return format_of(output.path) == Format::statistics;
    return has_mark(output.path);
}

std::optional<Objection> objection_to(const Plan& plan) {
    if (std::optional<Objection> conflict = conflict_in(plan)) return conflict;
    for (const Output& output : plan.outputs)
        if (std::optional<std::string> loss = loss_by(plan, output)) return Objection{std::move(*loss)};
    return std::nullopt;
}

Provenance provenance_for(const Plan& plan, const fs::path& world) {
    const fs::path& input = plan.scene.empty() ? plan.terrain : plan.scene;
    Provenance provenance{plan.command, file_name_of(input).string().substr(0, max_provenance_text_bytes)};
    // A world that is saved over itself holds edits that no other file can give again.
    if (!plan.is_repeatable || input.empty() || is_same_file(plan.terrain, world)) return provenance;
    if (is_url(input)) {
        // A signed query changes from day to day.
        const std::string url = input.string();
        provenance.input_key = key_of(url.substr(0, url.find('?')));
        return provenance;
    }
    const Result<fs::path> source = OutputFile::target_of(input);
    const Result<fs::path> target = OutputFile::target_of(world);
    if (!source || !target) return provenance;
    provenance.input_name = source->filename().string();
    // From the world's folder, so that a project can be moved.
    provenance.input_key = key_of(source->lexically_relative(target->parent_path()).generic_string());
    return provenance;
}

}  // namespace talus::outputs
