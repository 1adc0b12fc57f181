#include "viewer/document/exports.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "talus/picture_files.hpp"
#include "talus/url.hpp"
#include "viewer/refusal.hpp"

namespace talus::viewer {
namespace fs = std::filesystem;
namespace {

/// Claims the name first, as another viewer in the same folder may have chosen it too.
template <class Write>
Result<fs::path> write_new_file(const fs::path& stem, const std::string& extension, outputs::Plan plan,
                                Write write) {
    const fs::path path = unused_name(stem, extension);
    plan.outputs = {{path}};
    if (const std::optional<outputs::Objection> objection = outputs::objection_to(plan))
        return refusal("{}; try again", objection->cause);
    std::FILE* claim = std::fopen(path.c_str(), "wx");
    if (!claim)
        return refusal(
            "cannot create '{}': {}; try again, or start the viewer in a folder that you can write to",
            path.string(), std::generic_category().message(errno));
    std::fclose(claim);
    const Result<> written = write(path);
    std::error_code ignored;
    if (!written) fs::remove(path, ignored);
    return written.map([&]() -> const fs::path& { return path; });
}

std::string shell_word(const std::string& text) {
    constexpr const char* plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,:/@";
    if (!text.empty() && text.find_first_not_of(plain) == std::string::npos) return text;
    std::string quoted = "'";
    for (const char letter : text) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

}  // namespace

fs::path unused_name(const fs::path& stem, const std::string& extension) {
    fs::path path = stem.string() + extension;
    std::error_code ignored;
    for (int number = 2; fs::exists(fs::symlink_status(path, ignored)); ++number)
        path = fmt::format("{}-{}{}", stem.string(), number, extension);
    return path;
}

fs::path unused_edited_name(const fs::path& folder, const fs::path& source, const std::string& extension) {
    const std::string stem = file_name_of(source).stem().string();
    return unused_name(folder / (stem.substr(0, stem.rfind("-edited")) + "-edited"), extension);
}

Result<fs::path> save_screenshot(const fs::path& stem, const Picture& picture, const outputs::Plan& plan) {
    return write_new_file(stem, ".png", plan, [&](const fs::path& path) {
        return OutputFile::create(path).and_then([&](OutputFile&& file) {
            return write_png(file, picture).and_then([&] { return file.commit(); });
        });
    });
}

Result<fs::path> save_camera_path(const fs::path& stem, std::span<const TimedPose> poses,
                                  const outputs::Plan& plan) {
    return write_new_file(stem, ".csv", plan,
                          [&](const fs::path& path) { return write_camera_path(path, poses); });
}

Result<std::string> render_command(Scene scene, const fs::path& output, std::span<const Setting> more,
                                   const fs::path& scene_file, const std::optional<Look>& baked_look) {
    std::error_code ignored;
    ModelRecipe& recipe = scene.subject.recipe;
    for (fs::path* file : {&scene.terrain, &scene.importance_file, &recipe.displacement_map,
                           &recipe.vector_map, &recipe.albedo_map, &recipe.normal_map})
        if (!file->empty() && !is_url(*file)) *file = fs::absolute(*file, ignored);
    fs::path input = scene.terrain;
    Scene base{.look = baked_look.value_or(Look()),
               .renderer = {{.detail = with_quality({}, scene.renderer.quality)}}};
    std::vector<Setting> settings;
    // No flag gives these.
    if (!scene.materials.empty() || !scene.models.empty() || scene.look.lights != base.look.lights) {
        input = fs::absolute(scene_file, ignored);
        settings.push_back({"quality", name_of(scene.renderer.quality)});
        const Result<Scene> loaded = merge_scene(input, settings);
        if (!loaded) return tl::unexpected(loaded.error());
        base = with_baked_look(*loaded, baked_look);
    }
    std::ranges::copy(settings_of(scene, base), std::back_inserter(settings));
    settings.insert(settings.end(), more.begin(), more.end());
    settings.push_back({"output", output.string()});

    std::string command = "talus render " + shell_word(input.string());
    for (const auto& [name, text] : settings) command += fmt::format(" --{}={}", name, shell_word(text));
    return command;
}

}  // namespace talus::viewer
