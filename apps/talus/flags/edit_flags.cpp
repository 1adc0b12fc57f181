#include <glm/trigonometric.hpp>

#include "commands/commands.hpp"
#include "flags/command.hpp"
#include "flags/declarations.hpp"
#include "flags/flag_values.hpp"
#include "inputs/edit_inputs.hpp"
#include "inputs/layer_names.hpp"

namespace talus::tool {
namespace {

/// So that a number which is out of range is told before any map is read.
void check_ranges(const FlagParts& parts, const Edit& edit) {
    if (const Result<> valid = validate(edit); !valid)
        throw UsageError("--" + parts.flag().name + " " + parts.flag().text + ": " + valid.error().message);
}

MakeEdit as_it_is(const FlagParts& parts, const Edit& edit) {
    if (!parts.is_at_end()) parts.refuse();
    check_ranges(parts, edit);
    return [edit](const World& /*world*/, LoadLog& /*log*/) { return edit; };
}

Brush brush_of(FlagParts& parts) {
    return {parts.position(), parts.number(), parts.named_number("softness").value_or(Brush().softness)};
}

double strength_of(const FlagParts& parts) {
    return parts.named_number("strength").value_or(1);
}

MakeEdit plan_crater(FlagParts& parts) {
    return as_it_is(parts, Crater{parts.position(), parts.number(), parts.number(),
                                  parts.named_number("rim").value_or(Crater().rim),
                                  parts.named_number("scorch").value_or(Crater().scorch)});
}

template <class Move>
MakeEdit plan_move(FlagParts& parts) {
    return as_it_is(parts, Move{brush_of(parts), parts.number()});
}

MakeEdit plan_flatten(FlagParts& parts) {
    Flatten flatten{.brush = brush_of(parts), .strength = strength_of(parts)};
    if (!parts.is_at_end()) flatten.height_m = parts.number();
    return as_it_is(parts, flatten);
}

MakeEdit plan_smooth(FlagParts& parts) {
    Smooth smooth{brush_of(parts), strength_of(parts)};
    if (const auto reach = parts.named("reach")) smooth.reach_cells = count_of(*reach, 1, 64);
    return as_it_is(parts, smooth);
}

template <bool closes>
MakeEdit plan_hole(FlagParts& parts) {
    return as_it_is(parts, Hole{parts.position(), parts.number(), closes});
}

MakeEdit plan_paint(FlagParts& parts) {
    const Paint paint{.brush = brush_of(parts), .strength = strength_of(parts)};
    check_ranges(parts, paint);
    return [paint, layer = parts.rest()](const World& world, LoadLog& /*log*/) {
        return Paint{paint.brush, layer_named(world, layer), paint.strength};
    };
}

MakeEdit plan_road(FlagParts& parts) {
    Road road{.width_m = parts.number()};
    road.shoulder_m = parts.named_number("shoulder").value_or(road.width_m);
    const std::string file = parts.has_position_next() ? "" : parts.rest();
    while (!parts.is_at_end()) {
        const glm::dvec2 point_m = parts.position();
        road.points_m.emplace_back(point_m.x, NAN, point_m.y);
    }
    // Stand-ins, until the file is read.
    if (!file.empty()) road.points_m = {{0, 0, 0}, {1, 0, 0}};
    check_ranges(parts, road);
    return [road, file, layer = parts.named("layer")](const World& world, LoadLog& log) {
        Road whole = road;
        if (!file.empty()) {
            whole.points_m = read_road_points(file);
            log.files.emplace_back(file);
        }
        if (layer) whole.layer = layer_named(world, layer->text);
        return whole;
    };
}

/// What `--stamp` asks of its file. Whatever is empty stays as the file has it.
struct StampFit {
    std::optional<double> width_m;
    std::optional<double> length_m;
    std::optional<double> height_m;
    double base_m = 0;
};

Stamp fitted(Stamp placed, Stamp read, const StampFit& fit) {
    if (fit.height_m) stretch_heights(read, *fit.height_m);
    for (float& height_m : read.heights_m) height_m = static_cast<float>(height_m + fit.base_m);
    // One side alone keeps the proportions.
    const double scale = fit.width_m ? *fit.width_m / read.extent_m.x
                                     : fit.length_m.value_or(read.extent_m.y) / read.extent_m.y;
    placed.extent_m = {read.extent_m.x * scale, fit.length_m.value_or(read.extent_m.y * scale)};
    placed.size = read.size;
    placed.heights_m = std::move(read.heights_m);
    return placed;
}

MakeEdit plan_stamp(FlagParts& parts) {
    const double turn = glm::radians(parts.named_number("turn").value_or(0));
    const StampFit fit{parts.named_number("width"), parts.named_number("length"),
                       parts.named_number("height"), parts.named_number("base").value_or(0)};
    // The samples are stand-ins, until the file is read.
    Stamp placed{.centre_m = parts.position(),
                 .extent_m = {fit.width_m.value_or(1), fit.length_m.value_or(1)},
                 .size = {2, 2},
                 .heights_m = {0, 0, 0, 0},
                 .along = {std::cos(turn), std::sin(turn)},
                 .softness = parts.named_number("softness").value_or(0)};
    if (const auto mode = parts.named("mode"))
        placed.mode = static_cast<StampMode>(
            take<UsageError>(read_choice(*mode, {"add", "replace", "highest", "lowest"})));
    check_ranges(parts, placed);
    return [placed, fit, file = parts.rest()](const World& /*world*/, LoadLog& log) {
        return fitted(placed, read_stamp(file, max_edit_samples, log), fit);
    };
}

struct EditFlag {
    const char* name;
    const char* form;
    const char* help;
    MakeEdit (*plan)(FlagParts&);
};

constexpr auto edit_flags = std::to_array<EditFlag>({
    {"--crater", "X,Z,RADIUS,DEPTH[,rim=SHARE][,scorch=SHARE]",
     "The centre drops by DEPTH; nothing changes beyond 2 RADIUS", plan_crater},
    {"--raise", "X,Z,RADIUS,HEIGHT[,softness=SHARE]", "Raise a disc", plan_move<Raise>},
    {"--lower", "X,Z,RADIUS,DEPTH[,softness=SHARE]", "Lower a disc", plan_move<Lower>},
    {"--flatten", "X,Z,RADIUS[,Y][,strength=SHARE][,softness=SHARE]",
     "Level a disc at Y, or at its centre's height", plan_flatten},
    {"--smooth", "X,Z,RADIUS[,reach=CELLS][,strength=SHARE][,softness=SHARE]", "Smooth a disc", plan_smooth},
    {"--stamp",
     "X,Z,FILE[,width=M][,length=M][,height=M][,base=M][,turn=DEGREES][,mode=MODE][,softness=SHARE]",
     "Lay a heightmap there; MODE is add, replace, highest or lowest", plan_stamp},
    {"--road", "WIDTH,{X,Z,X,Z...|FILE}[,shoulder=M][,layer=LAYER]",
     "Level a road along a curve; FILE has lines 'x z' or 'x y z'", plan_road},
    {"--paint", "X,Z,RADIUS,LAYER[,strength=SHARE][,softness=SHARE]", "Paint a layer, by name or number",
     plan_paint},
    {"--hole", "X,Z,RADIUS", "Cut a hole", plan_hole<false>},
    {"--close-hole", "X,Z,RADIUS", "Bring the ground back", plan_hole<true>},
});

}  // namespace

void declare_edit(CLI::App& tool, Invocation& invocation) {
    Command command(tool, invocation, "edit", run_edit, "Dig, sculpt, stamp, lay roads, paint and cut holes");
    // Here --smooth is the brush. A scene can still ask for the import's.
    command.input([](const std::string& name) { return name != "smooth"; })
        .output("The .talus file to write, which may be the input");
    for (const EditFlag& own : edit_flags) {
        const auto plan = [&own, &edits = invocation.options.edits](Value value) {
            FlagParts parts(value, own.form);
            edits.push_back({value, own.plan(parts)});
        };
        command.repeated_flag(own.name, own.form, own.help, plan)
            ->group("Edits, in metres and in the order given");
    }
    command.baked_look();
}

}  // namespace talus::tool
