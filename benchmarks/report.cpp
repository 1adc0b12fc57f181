#include "report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "scene.hpp"

namespace talus::compare {
namespace {

using Json = nlohmann::ordered_json;

Cost sum_over_views(const Report& report, std::size_t entrant) {
    Cost sum;
    for (const ViewCosts& view : report.views) {
        const Cost& cost = view.costs[entrant];
        sum.triangles += cost.triangles;
        sum.wall_ms += cost.wall_ms;
        sum.cpu_ms += cost.cpu_ms;
        if (cost.gpu_ms) sum.gpu_ms = sum.gpu_ms.value_or(0) + *cost.gpu_ms;
    }
    return sum;
}

template <class... Cells>
std::string table_row(const Cells&... cells) {
    return fmt::format("{:<9}{:<20}{:>11}{:>12}{:>12}{:>12}\n", cells...);
}

std::string cost_row(const std::string& view, const Entrant& entrant, const Cost& cost) {
    const auto cell = [](std::optional<double> time_ms) {
        return time_ms ? fmt::format("{:.3f}", *time_ms) : "-";
    };
    return table_row(view, entrant.name, cost.triangles, cell(cost.wall_ms), cell(cost.cpu_ms),
                     cell(cost.gpu_ms));
}

Json cost_json(const Cost& cost) {
    return {{"triangles", cost.triangles},
            {"wall_ms", cost.wall_ms},
            {"cpu_ms", cost.cpu_ms},
            {"gpu_ms", cost.gpu_ms ? Json(*cost.gpu_ms) : Json()}};
}

}  // namespace

std::string as_table(const Report& report, const Lineup& lineup) {
    const std::vector<Entrant>& entrants = lineup.entrants;
    std::string text = fmt::format("{}x{}, {} px, plain shading, medians of {} rounds\n", report.size_px.x,
                                   report.size_px.y, pixel_error, report.rounds);
    for (const Entrant& entrant : entrants)
        text += fmt::format("{}: {}\n", entrant.name, entrant.contender->description());
    text += '\n' + table_row("view", "contender", "triangles", "wall ms", "CPU ms", "GPU ms");
    for (const ViewCosts& view : report.views) {
        for (std::size_t i = 0; i < entrants.size(); ++i)
            text += cost_row(view.name, entrants[i], view.costs[i]);
        text += '\n';
    }
    for (std::size_t i = 0; i < entrants.size(); ++i)
        text += cost_row("sum", entrants[i], sum_over_views(report, i));
    return text;
}

std::string as_json(const Report& report, const Lineup& lineup) {
    Json json{{"width_px", report.size_px.x}, {"height_px", report.size_px.y}, {"pixel_error", pixel_error},
              {"rounds", report.rounds},      {"contenders", Json::object()},  {"left_out", Json::object()}};
    for (std::size_t i = 0; i < lineup.entrants.size(); ++i) {
        Json& entry = json["contenders"][lineup.entrants[i].name];
        entry["description"] = lineup.entrants[i].contender->description();
        for (const ViewCosts& view : report.views) entry["views"][view.name] = cost_json(view.costs[i]);
        entry["sum"] = cost_json(sum_over_views(report, i));
    }
    for (const auto& [name, reason] : lineup.left_out) json["left_out"][name] = reason;
    return json.dump(2) + '\n';
}

}  // namespace talus::compare
