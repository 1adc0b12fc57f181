#include "viewer/display/display.hpp"

#include <chrono>

#include "talus/vulkan/scene_settings.hpp"
#include "viewer/display/backdrop.hpp"
#include "viewer/display/gui_pass.hpp"
#include "viewer/document/material_edits.hpp"
#include "viewer/refusal.hpp"

namespace talus::viewer {
namespace {

template <class Work>
std::invoke_result_t<Work> catching_vulkan(Work work) {
    try {
        return work();
    } catch (const vk::SystemError& failure) {
        return refusal(
            "Vulkan failed ({}); start again with a smaller window or --memory, or update the driver",
            failure.what());
    } catch (const std::exception& failure) {
        return refusal("{}", failure.what());
    }
}

}  // namespace

class Display::State {
public:
    State(const vulkan::StandaloneDevice& device, const Window& window, std::size_t memory_bytes)
        : host_(device.host()),
          gpu_(device),
          swapchain_(gpu_, window),
          frames_(gpu_),
          gui_pass_(gpu_, swapchain_, frames_),
          fixed_settings_{.memory_bytes = memory_bytes,
                          .color_format = static_cast<VkFormat>(Backdrop::color_format(swapchain_.format())),
                          .depth_format = static_cast<VkFormat>(Backdrop::depth_format)} {
        // There a frame takes far longer than any upload.
        if (device.info().kind == "software") fixed_settings_.max_uploads_per_frame = 1000;
        if (host_.debug_labels) label_functions_.init(device.instance(), vkGetInstanceProcAddr);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { vkDeviceWaitIdle(host_.device); }

    Result<> show(const Scene& scene, const std::optional<LiveWorld>& world) {
        const vulkan::RendererSettings settings = vulkan::renderer_settings(scene, fixed_settings_);
        if (!world && !terrain_) return refusal("there is no terrain to draw; show one first");
        return (world ? replace_terrain(*world, settings) : terrain_->renderer.change(settings)).map([&] {
            look_ = look_with_styles(scene);
            stale_ = true;
        });
    }

    std::optional<glm::ivec2> fit_window() {
        if (!swapchain_.fit_window()) return std::nullopt;
        return swapchain_.size_px();
    }

    Result<Presented> present(const Shot& shot) {
        if (!terrain_) return refusal("there is no terrain to draw; show one first");
        Terrain& terrain = *terrain_;
        const Backdrop& backdrop = fit_backdrop(terrain.renderer.settings().samples);
        const Swapchain::Image* image = swapchain_.acquire(frames_.wait_for_turn());
        if (!image) return Presented{.reached_window = false};

        const Frame frame = frames_.numbers();
        statistics_ = terrain.view.statistics(frame.finished);
        const vk::CommandBuffer commands = frames_.begin();
        Presented presented;
        const std::uint64_t revision = terrain.world.revision();
        if (std::exchange(terrain.drawn_revision, revision) != revision) stale_ = true;
        if (terrain.set_scenery(shot)) stale_ = true;
        if (stale_ || shot.always_draw || awaits_tiles() || shot.camera != terrain.view.camera ||
            shot.selection_camera != terrain.view.selection_camera) {
            terrain.view.camera = shot.camera;
            terrain.view.selection_camera = shot.selection_camera;
            terrain.view.look = look_;
            Result<> drawn = terrain.renderer.prepare(commands, frame, terrain.view);
            backdrop.begin_pass(commands);
            if (drawn) drawn = terrain.renderer.draw(commands, terrain.view);
            backdrop.end_pass(commands);
            presented = drawn ? Presented{.terrain_drawn = true} : Presented{.refused = drawn.error()};
            stale_ = false;
            drawn_at_ = Clock::now();
        }
        labelled(commands, "Viewer: copy to the window", [&] { backdrop.copy_to(commands, image->handle); });
        labelled(commands, "Viewer: panels", [&] { gui_pass_.record(commands, *image); });
        frames_.submit(*image->drawn);
        swapchain_.present(*image);
        return presented;
    }

    const std::optional<FrameStatistics>& statistics() const { return statistics_; }

    MissingTiles missing_tiles() const { return terrain_ ? terrain_->view.missing_tiles() : MissingTiles(); }

    Result<Picture> read_picture() const {
        if (!backdrop_ || stale_) return refusal("the view has not been drawn yet; try again");
        return backdrop_->read(frames_);
    }

private:
    using Clock = std::chrono::steady_clock;

    struct Terrain {
        LiveWorld world;
        vulkan::Renderer renderer;
        vulkan::View view;
        std::uint64_t drawn_revision = 0;
        std::shared_ptr<const Scenery> scenery;

        /// True if that changes the picture.
        bool set_scenery(const Shot& shot) {
            const bool has_moved = std::exchange(view.time_s, shot.time_s) != shot.time_s;
            if (std::exchange(scenery, shot.scenery) == shot.scenery) return has_moved;
            view.instances = scenery->instances;
            view.water = scenery->water;
            return true;
        }
    };

    /// Only a frame brings tiles in, or tries again for those that failed.
    bool awaits_tiles() const {
        const MissingTiles missing = missing_tiles();
        return missing.needed > missing.failed ||
               (missing.failed > 0 && Clock::now() - drawn_at_ > std::chrono::seconds(1));
    }

    Result<> replace_terrain(const LiveWorld& world, const vulkan::RendererSettings& settings) {
        return vulkan::Renderer::create(host_, world, settings).map([&](vulkan::Renderer&& renderer) {
            gpu_.device.waitIdle();
            terrain_ = std::make_unique<Terrain>(world, std::move(renderer));
        });
    }

    const Backdrop& fit_backdrop(VkSampleCountFlagBits sample_count) {
        const auto samples = static_cast<vk::SampleCountFlagBits>(sample_count);
        if (!backdrop_ || backdrop_->size_px() != swapchain_.size_px() || backdrop_->samples() != samples) {
            gpu_.device.waitIdle();
            backdrop_.reset();
            backdrop_ = std::make_unique<Backdrop>(gpu_, swapchain_.size_px(), swapchain_.format(), samples);
            stale_ = true;
        }
        return *backdrop_;
    }

    template <class Record>
    void labelled(vk::CommandBuffer commands, const char* name, Record record) const {
        if (host_.debug_labels) commands.beginDebugUtilsLabelEXT({.pLabelName = name}, label_functions_);
        record();
        if (host_.debug_labels) commands.endDebugUtilsLabelEXT(label_functions_);
    }

    vulkan::HostDevice host_;
    Gpu gpu_;
    vk::DispatchLoaderDynamic label_functions_;
    Swapchain swapchain_;
    Frames frames_;
    GuiPass gui_pass_;
    vulkan::RendererSettings fixed_settings_;
    std::unique_ptr<Backdrop> backdrop_;
    std::unique_ptr<Terrain> terrain_;
    Look look_;
    bool stale_ = true;  // The backdrop does not show the scene.
    Clock::time_point drawn_at_;
    std::optional<FrameStatistics> statistics_;
};

Display::Display(std::unique_ptr<State> state) : state_(std::move(state)) {}
Display::Display(Display&&) noexcept = default;
Display& Display::operator=(Display&&) noexcept = default;
Display::~Display() = default;

Result<Display> Display::create(const vulkan::StandaloneDevice& device, const Window& window,
                                std::size_t memory_bytes) {
    return catching_vulkan(
        [&] { return Result<Display>(Display(std::make_unique<State>(device, window, memory_bytes))); });
}

Result<> Display::show(const Scene& scene, const std::optional<LiveWorld>& world) {
    return catching_vulkan([&] { return state_->show(scene, world); });
}

Result<std::optional<glm::ivec2>> Display::fit_window() {
    return catching_vulkan([&] { return Result<std::optional<glm::ivec2>>(state_->fit_window()); });
}

Result<Presented> Display::present(const Shot& shot) {
    return catching_vulkan([&] { return state_->present(shot); });
}

const std::optional<FrameStatistics>& Display::statistics() const {
    return state_->statistics();
}

MissingTiles Display::missing_tiles() const {
    return state_->missing_tiles();
}

Result<Picture> Display::read_picture() const {
    return catching_vulkan([&] { return state_->read_picture(); });
}

}  // namespace talus::viewer
