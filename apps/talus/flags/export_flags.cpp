#include "commands/commands.hpp"
#include "flags/command.hpp"
#include "flags/declarations.hpp"
#include "flags/flag_values.hpp"

namespace talus::tool {
namespace {

glm::ivec2 samples_of(Value flag) {
    const SettingForm form{SettingForm::Kind::size, "", "", 2, max_side_samples, 1, 2, true};
    const std::optional<SettingValue> sides = form.parse(flag.text);
    if (!sides) refuse(flag, fmt::format("2 to {} samples a side, as WxH or N", max_side_samples));
    return {sides->numbers[0], sides->numbers[sides->count - 1]};
}

HeightRange range_of(Value flag) {
    const auto numbers = numbers_of(flag, 2, "two heights as LOW,HIGH, or fit");
    return {numbers[0], numbers[1]};
}

}  // namespace

void declare_export(CLI::App& tool, Invocation& invocation) {
    ExportSettings& settings = invocation.options.exporting;
    Command command(
        tool, invocation, "export", run_export,
        "Write heights, a map of normals, slopes, occlusion or layers, or a mesh; or a tessellated model");
    command.input().output("A picture (.tif .png .raw .r16 .r32 .exr) or a mesh (.glb .gltf .obj)");
    command.or_model().model_factors().subject([](const std::string& name) { return name != "floor"; });
    command.flag("--region", "X0,Z0,X1,Z1", "Only between these corners, in metres",
                 [&](Value value) { settings.region = region_of(value); });
    command.flag("--size", "WxH|N", "Resample a picture to this many samples",
                 [&](Value value) { settings.size = samples_of(value); });
    command.choice<MapKind>("--map", {"height", "normal", "slope", "ao", "splat"},
                            "What a picture holds (height)", settings.map);
    command.flag("--range", "LOW,HIGH|fit", "Metres for the output's lowest and highest code, or 0 and 1",
                 [&](Value value) {
                     settings.fit_range = value.text == "fit";
                     if (!settings.fit_range) settings.range = range_of(value);
                 });
    command.choice<Editor>("--for", {"unity", "unreal"},
                           "The size, row order and scale that this editor asks for", settings.editor);
    command.toggle("--keep-filled", settings.keep_filled,
                   "Write the heights that filled voids, and not no-data");
    command.number("--max-error", "M", "How far a mesh may be from the surface (a tenth of the spacing)",
                   settings.max_error_m, min_mesh_error_m, max_mesh_error_m);
}

}  // namespace talus::tool
