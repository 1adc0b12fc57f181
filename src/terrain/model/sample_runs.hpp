#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace talus {

/// Samples of a row, from `begin` up to but not `end`.
struct SampleRun {
    int begin;
    int end;
};

/// Appends the runs of a row that have one value, from the west.
template <class T>
void add_runs(std::span<const T> row, T value, std::vector<SampleRun>& runs) {
    for (auto end = row.begin(); end != row.end();) {
        const auto begin = std::find(end, row.end(), value);
        end = std::find_if(begin, row.end(), [value](T other) { return other != value; });
        if (begin != end)
            runs.push_back({static_cast<int>(begin - row.begin()), static_cast<int>(end - row.begin())});
    }
}

}  // namespace talus
