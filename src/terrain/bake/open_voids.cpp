#include "terrain/bake/open_voids.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "terrain/model/tile.hpp"

namespace talus {

OpenVoids::OpenVoids(glm::ivec2 size, std::vector<SampleRect> coverage)
    : size_(size), coverage_(std::move(coverage)) {
    std::ranges::sort(coverage_, {}, [](const SampleRect& rect) { return rect.first.x; });
}

template <class T>
void OpenVoids::label(int first_row, std::span<const T> values, T void_value) {
    const int end_row = first_row + static_cast<int>(std::ssize(values) / size_.x);
    std::vector<SampleRect> rects;
    std::ranges::copy_if(coverage_, std::back_inserter(rects), [&](const SampleRect& rect) {
        return rect.first.y < end_row && rect.end.y > first_row;
    });
    for (int z = first_row; z < end_row; ++z, values = values.subspan(size_.x)) {
        add_runs(values.first(size_.x), void_value, runs_);
        for (Node node = row_starts_.back(); node < runs_.size(); ++node) {
            const bool is_at_edge =
                z == 0 || z == size_.y - 1 || runs_[node].begin == 0 || runs_[node].end == size_.x;
            parents_.push_back(is_at_edge ? outside : node);
        }
        row_starts_.push_back(static_cast<Node>(runs_.size()));
        join_to_row_above(row_starts_.size() - 2);
        if (!coverage_.empty()) open_at_gaps(z, rects);
    }
}

void OpenVoids::join_to_row_above(std::size_t row) {
    Node above = row_starts_[row - 1];
    Node own = row_starts_[row];
    while (above < row_starts_[row] && own < row_starts_[row + 1]) {
        if (runs_[above].begin <= runs_[own].end && runs_[own].begin <= runs_[above].end) join(above, own);
        ++(runs_[above].end < runs_[own].end ? above : own);
    }
}

/// For the row that was added last.
void OpenVoids::open_at_gaps(int z, std::span<const SampleRect> rects) {
    auto rect = rects.begin();
    int covered_end = 0;
    for (Node node = row_starts_[row_starts_.size() - 2]; node < runs_.size(); ++node) {
        const SampleRun run = runs_[node];
        for (; rect != rects.end() && rect->first.x <= std::max(covered_end, run.begin); ++rect)
            if (z >= rect->first.y && z < rect->end.y) covered_end = std::max(covered_end, rect->end.x);
        if (covered_end < run.end) join(node, outside);
    }
}

std::vector<OpenVoids::Link> OpenVoids::carry_over() {
    const Node last_row = row_starts_[row_starts_.size() - 2];
    std::unordered_map<Node, Node> successors{{outside, outside}};  // By root.
    std::vector<Node> parents{outside};
    for (Node node = last_row; node < runs_.size(); ++node)
        parents.push_back(successors.try_emplace(root(node), node - last_row + 1).first->second);

    std::vector<Link> links;
    for (const Node component : carried_)
        if (const auto successor = successors.find(root(component)); successor != successors.end())
            links.push_back({component, successor->second});

    runs_.erase(runs_.begin() + 1, runs_.begin() + last_row);
    parents_.assign(parents.begin(), parents.end());
    row_starts_ = {1, static_cast<Node>(runs_.size())};
    carried_.clear();
    for (Node node = 1; node < parents_.size(); ++node)
        if (parents_[node] == node) carried_.push_back(node);
    return links;
}

void OpenVoids::survey(std::span<const std::int32_t> codes) {
    label(surveyed_rows_, codes, HeightGrid::void_code);
    bands_.push_back({surveyed_rows_, carry_over()});
    surveyed_rows_ += static_cast<int>(std::ssize(codes) / size_.x);
    if (surveyed_rows_ < size_.y) return;

    resolve_links();
    runs_.resize(1);
    parents_.resize(1);
    row_starts_ = {1, 1};
}

/// From the south, where every component has ended or met the edge.
void OpenVoids::resolve_links() {
    for (std::size_t band = bands_.size() - 1; band-- > 0;) {
        const std::vector<Link>& later = bands_[band + 1].links;
        std::erase_if(bands_[band].links, [&](Link link) {
            return link.to != outside && !std::ranges::binary_search(later, link.to, {}, &Link::from);
        });
    }
}

void OpenVoids::flag(int first_row, std::span<std::uint8_t> flags) {
    label<std::uint8_t>(first_row, flags, filled_flag);
    const auto next = std::ranges::upper_bound(bands_, first_row, {}, &SurveyedBand::first_row);
    if (next != bands_.end()) {
        const Node last_row = row_starts_[row_starts_.size() - 2];
        for (const Link link : next->links)
            // A source that gives other voids the second time must not lead beyond the runs.
            if (const Node node = last_row + link.from - 1; node < runs_.size()) join(node, outside);
    }
    for (std::size_t row = 1; row + 1 < row_starts_.size(); ++row, flags = flags.subspan(size_.x))
        for (Node node = row_starts_[row]; node < row_starts_[row + 1]; ++node)
            if (root(node) == outside)
                std::fill(flags.begin() + runs_[node].begin, flags.begin() + runs_[node].end,
                          std::uint8_t{hole_flag | filled_flag});
    carry_over();
}

OpenVoids::Node OpenVoids::root(Node node) {
    while (parents_[node] != node) node = parents_[node] = parents_[parents_[node]];
    return node;
}

void OpenVoids::join(Node a, Node b) {
    a = root(a);
    b = root(b);
    parents_[std::max(a, b)] = std::min(a, b);
}

}  // namespace talus
