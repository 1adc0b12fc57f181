#pragma once

#include "viewer/document/document.hpp"
#include "viewer/tools/navigator.hpp"
#include "viewer/tools/sculptor.hpp"
#include "viewer/window/controls.hpp"

namespace talus::viewer {

/// The tool in hand, and what it does to a document. It knows no window.
class Toolbox {
public:
    Sculptor sculptor;
    Navigator navigator;

    Toolbox(Document& document, OpenStamp open_stamp, Notices& notices);

    std::optional<Tool> tool() const { return tool_; }
    /// The one that is in hand already is put away.
    void toggle(Tool tool);
    void put_away();
    /// False, with a notice, if the ground is only the floor under a model.
    bool check_ground();
    /// `update` brings it in.
    void open_stamp(std::filesystem::path file) { wanted_stamp_ = std::move(file); }

    /// For each frame.
    void update(const Pointing& pointing, const Camera& camera, double elapsed_s);
    /// False if the command is none of the tools'.
    bool run(Command command);

    /// The ground that the tool would act on.
    std::optional<glm::dvec3> cursor_m() const { return cursor_m_; }
    const Surface& surface() const { return surface_; }
    /// Whether something moves on without any further event.
    bool is_active() const;

private:
    void follow_world();
    void follow_stamp();

    Document& document_;
    OpenStamp open_stamp_;
    Notices& notices_;
    int world_number_;
    WorldInfo map_;
    Surface surface_;
    std::optional<Tool> tool_;
    std::optional<glm::dvec3> cursor_m_;
    std::filesystem::path wanted_stamp_;
    std::string stamp_name_;  // Of the one that is being read.
    BackgroundJob<Result<ReadStamp>> stamp_job_;
};

}  // namespace talus::viewer
