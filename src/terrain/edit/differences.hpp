#pragma once

#include <cstring>

#include "terrain/model/band.hpp"

namespace talus {

/// The least rectangle, within one that both hold, outside which two bands are the same.
template <class T>
GridRect where_they_differ(const Band<T>& a, const Band<T>& b, GridRect within) {
    GridRect found{within.end, within.first};
    const auto differ = [&](int x, int z, int count) {
        return std::memcmp(&a(x, z), &b(x, z), count * sizeof(T)) != 0;
    };
    for (int z = within.first.y; z < within.end.y && !within.is_empty(); ++z) {
        if (!differ(within.first.x, z, within.size().x)) continue;
        int first = within.first.x;
        int end = within.end.x;
        while (first < found.first.x && !differ(first, z, 1)) ++first;
        while (end > found.end.x && !differ(end - 1, z, 1)) --end;
        found = {{first, std::min(found.first.y, z)}, {end, z + 1}};
    }
    return found.is_empty() ? GridRect() : found;
}

}  // namespace talus
