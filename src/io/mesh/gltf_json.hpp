#pragma once

// tinygltf reads less than glTF allows, and takes a number that it cannot read for one that was left out. So
// a document's JSON is first rewritten into what it does read.

#include <span>
#include <string>
#include <vector>

namespace talus::model_files {

struct CanonicalJson {
    /// Whole numbers are written as integers, and only the first of the images that name one file names it.
    std::string text;
    /// Accessors with no buffer view, which tinygltf refuses as indices. In the text they name view 0.
    std::vector<std::size_t> accessors_without_view;
};

/// Fails unless it is the JSON of glTF 2, with a whole number wherever one belongs.
CanonicalJson canonical_json(std::span<const unsigned char> json);

}  // namespace talus::model_files
