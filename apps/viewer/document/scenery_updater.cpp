#include "viewer/document/scenery_updater.hpp"

#include <algorithm>

namespace talus::viewer {

SceneryUpdater::SceneryUpdater(Document& document, OpenModels open_models, Notices& notices)
    : document_(document), open_models_(std::move(open_models)), notices_(notices) {}

SceneryUpdater::Built SceneryUpdater::build(const Order& order, const World& world, Built before,
                                            bool has_same_ground, const OpenModels& open_models) {
    Built built{.models = std::move(before.models)};
    Scenery scenery = *before.scenery;
    const auto keep = [&](auto& target, auto result) {
        if (result) {
            target = std::move(*result);
        } else {
            built.problems.push_back(result.error());
        }
    };

    const auto is_made = [&](const SceneModel& model) {
        return find_model(built.models, model.recipe) != nullptr;
    };
    if (!std::ranges::all_of(order.models, is_made))
        keep(built.models, open_models(order.models).map([&](ReadModels&& read) {
            built.notes = std::move(read.notes);
            built.files = std::move(read.files);
            return std::move(read.made);
        }));
    if (built.problems.empty()) keep(scenery.instances, place_models(order.models, built.models, world));

    if (!order.water) {
        scenery.water.reset();
    } else if (has_same_ground && scenery.water &&
               scenery.water->settings().level_m == order.water->level_m) {
        keep(scenery.water, scenery.water->with(*order.water));
    } else {
        keep(scenery.water, Water::create(world, *order.water));
    }
    built.scenery = std::make_shared<Scenery>(std::move(scenery));
    return built;
}

void SceneryUpdater::follow_world() {
    if (std::exchange(world_number_, document_.world_number()) == world_number_) return;
    job_.cancel();
    built_.models = document_.terrain().models;
    watches_.clear();
    const WorldInfo before = std::exchange(map_, document_.world().info());
    // Water cannot be drawn over another map than its own.
    if (before.origin_m != map_.origin_m || before.shape.extent_m() != map_.shape.extent_m())
        built_.scenery = std::make_shared<Scenery>();
}

void SceneryUpdater::take_built() {
    std::optional<Built> built = job_.take();
    if (!built) return;
    built_ = std::move(*built);
    document_.note_read(built_.files);
    for (const std::string& note : built_.notes) notices_.tell(note);
    for (const Error& problem : built_.problems) notices_.warn(problem);
}

void SceneryUpdater::start(Order order, bool reads_files) {
    std::vector<FileWatch> watches;
    for (const SceneModel& model : order.models) {
        for (const std::filesystem::path& file : model.recipe.files()) {
            if (std::ranges::count(watches, file, &FileWatch::path) > 0) continue;
            const auto older = std::ranges::find(watches_, file, &FileWatch::path);
            watches.push_back(older == watches_.end() ? FileWatch(file) : *older);
        }
    }
    watches_ = std::move(watches);
    if (reads_files) built_.models.clear();
    const bool has_same_ground =
        order.world_number == ordered_.world_number && order.revision == ordered_.revision;
    ordered_ = std::move(order);
    job_.start([order = ordered_, world = document_.world(), before = built_, has_same_ground,
                open = open_models_](const std::stop_token& /*stop*/) {
        return build(order, world, before, has_same_ground, open);
    });
}

void SceneryUpdater::update(double elapsed_s, bool is_stroking) {
    follow_world();
    take_built();
    if (!document_.is_paused && scenery()->moves())
        document_.time_s = std::min(document_.time_s + elapsed_s, max_time_s);
    if (is_busy()) return;

    const Scene& scene = document_.scene();
    const bool is_settled = !is_stroking && !document_.editor.is_busy();
    Order order{models_of(scene), scene.water.settings(map_.origin_m), world_number_,
                is_settled ? document_.world().revision() : ordered_.revision};
    if (order.models.empty() && !order.water) {
        if (scenery()->water || !scenery()->instances.empty()) built_ = {};
        ordered_ = std::move(order);
        return;
    }
    const bool has_edited_file = !edited_file(watches_, FileWatch::Clock::now()).empty();
    if (has_edited_file || order != ordered_) start(std::move(order), has_edited_file);
}

}  // namespace talus::viewer
