#pragma once

#include <nlohmann/json.hpp>

namespace talus::tool {

using Json = nlohmann::ordered_json;

inline std::string text_of(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

template <class Vector>
Json array_of(Vector vector) {
    Json array = Json::array();
    for (int i = 0; i < Vector::length(); ++i) array.push_back(vector[i]);
    return array;
}

}  // namespace talus::tool
