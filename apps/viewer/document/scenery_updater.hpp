#pragma once

#include "talus/load_models.hpp"
#include "viewer/background_job.hpp"
#include "viewer/document/document.hpp"

namespace talus::viewer {

/// Called on any thread. The tool supplies it, as it does `OpenTerrain`.
using OpenModels = std::function<Result<ReadModels>(std::span<const SceneModel>)>;

/// Keeps a document's water and models in step with its scene, its ground and the models' files, and runs its
/// time. The work is done on another thread; what fails gives a notice, and stays as it was. It knows no
/// window.
class SceneryUpdater {
public:
    SceneryUpdater(Document& document, OpenModels open_models, Notices& notices);

    /// For each frame. While a stroke lasts, the water's bed and the dropped models stay where they are.
    void update(double elapsed_s, bool is_stroking);

    /// Never null. It is another whenever anything in it has changed.
    const std::shared_ptr<const Scenery>& scenery() const { return built_.scenery; }
    const std::vector<MadeModel>& models() const { return built_.models; }
    bool is_busy() const { return job_.is_running(); }
    /// Whether the picture changes without any further event.
    bool is_active() const { return is_busy() || (!document_.is_paused && scenery()->moves()); }

private:
    /// All that the scenery follows.
    struct Order {
        std::vector<SceneModel> models;
        std::optional<WaterSettings> water;
        int world_number = -1;
        std::uint64_t revision = 0;

        bool operator==(const Order&) const = default;
    };

    struct Built {
        std::shared_ptr<const Scenery> scenery = std::make_shared<Scenery>();
        std::vector<MadeModel> models;
        std::vector<std::string> notes;
        std::vector<std::filesystem::path> files;  ///< Those that were read.
        std::vector<Error> problems;
    };

    static Built build(const Order& order, const World& world, Built before, bool has_same_ground,
                       const OpenModels& open_models);
    void follow_world();
    void take_built();
    void start(Order order, bool reads_files);

    Document& document_;
    OpenModels open_models_;
    Notices& notices_;
    int world_number_ = -1;
    WorldInfo map_;
    Order ordered_;
    Built built_;
    std::vector<FileWatch> watches_;
    BackgroundJob<Built> job_;
};

}  // namespace talus::viewer
