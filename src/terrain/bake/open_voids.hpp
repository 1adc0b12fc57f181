#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "talus/height_grid.hpp"
#include "terrain/model/sample_runs.hpp"

namespace talus {

/// Finds the voids that are **open**: 8-connected to the map's edge or to a mosaic's gap.
///
/// It labels connected components over runs, with a union-find that lasts for one band. A component may open
/// in a later band, so it takes two passes. Between them it keeps only the components that cross from one
/// band into the next and then open, or cross again. Memory therefore follows the map's width.
class OpenVoids {
public:
    OpenVoids(glm::ivec2 size, std::vector<SampleRect> coverage);

    /// The first pass: every band in turn.
    void survey(std::span<const std::int32_t> codes);
    /// The second: the same bands in turn, from any that has no void before it. Voids have the `filled_flag`
    /// alone, and those that are open get the `hole_flag` too.
    void flag(int first_row, std::span<std::uint8_t> flags);

private:
    /// Runs are numbered from 1, row after row. A component goes by the least number in it.
    using Node = std::uint32_t;
    static constexpr Node outside = 0;

    /// A component of the row before a band, and what it is in the band's last row: by their first runs
    /// there.
    struct Link {
        Node from;
        Node to;
    };
    struct SurveyedBand {
        int first_row;
        std::vector<Link> links;  // In the order of `from`. After the survey, only those that open.
    };

    template <class T>
    void label(int first_row, std::span<const T> values, T void_value);
    void join_to_row_above(std::size_t row);
    void open_at_gaps(int z, std::span<const SampleRect> rects);
    /// Forgets all rows but the last.
    std::vector<Link> carry_over();
    void resolve_links();

    Node root(Node node);
    void join(Node a, Node b);

    glm::ivec2 size_;
    std::vector<SampleRect> coverage_;  // From the west.
    int surveyed_rows_ = 0;
    std::vector<SurveyedBand> bands_;
    // By node: the row before the band, and then the band's own.
    std::vector<SampleRun> runs_{{0, 0}};
    std::vector<Node> parents_{outside};
    std::vector<Node> row_starts_{1, 1};  // With the end of the last.
    std::vector<Node> carried_;  // The components of the row before the band that were not open there.
};

}  // namespace talus
