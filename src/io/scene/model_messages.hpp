#pragma once

#include "core/failure.hpp"
#include "talus/scene_models.hpp"

namespace talus {

/// Makes a failure of `work` start with the line that describes the model, or else name its file.
template <class Work>
void naming_model(const SceneModel& model, Work work) {
    const Result<> done = guarded(work);
    if (done) return;
    const std::string& message = done.error().message;
    if (!model.mention.text.empty()) fail("{}: {}", model.mention.text, message);
    const std::string name = model.recipe.file.string();
    fail("{}{}", message.find(name) == std::string::npos ? fmt::format("'{}': ", name) : "", message);
}

}  // namespace talus
