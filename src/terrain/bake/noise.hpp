#pragma once

// Lattice noise for a stretch of one row at a time. Its loops are over plain arrays, so that they vectorise.

#include <array>
#include <cmath>
#include <cstdint>

#include <glm/vec2.hpp>

namespace talus::noise {

inline constexpr int stretch_length = 64;
using Values = std::array<double, stretch_length>;

/// Samples side by side, to the east of `first`.
struct Stretch {
    glm::ivec2 first;
    double spacing_m;
};

/// A value with its gradient.
struct Sample {
    double value;
    double along_x;
    double along_z;
};

/// The same for each sample of a stretch.
struct Field {
    Values value{};
    Values along_x{};
    Values along_z{};
};

/// Two numbers from -1 to 1 for a lattice point.
inline glm::dvec2 random_vector(std::int64_t x, std::int64_t z, std::uint64_t seed) {
    std::uint64_t bits = static_cast<std::uint64_t>(x) * 0x9e3779b97f4a7c15 +
                         static_cast<std::uint64_t>(z) * 0xc2b2ae3d27d4eb4f + seed * 0xd6e8feb86659fd93;
    bits = (bits ^ (bits >> 32)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 29)) * 0x94d049bb133111eb;
    const auto part = [&](int shift) { return static_cast<int>((bits >> shift) & 0xffff) / 32768.0 - 1.0; };
    return {part(48), part(32)};
}

/// For numbers within the range of an int. `std::floor` is a call on processors before SSE4.1.
inline double floor_small(double value) {
    const double whole = static_cast<int>(value);
    return whole - (whole > value ? 1.0 : 0.0);
}

/// Where the samples of a stretch stand among the points of one layer's lattice.
class Lattice {
public:
    Lattice(const Stretch& stretch, double wavelength_m, std::uint64_t seed) : wavelength_m_(wavelength_m) {
        // Each layer's lattice is shifted, so that no two fraction their lines.
        const glm::dvec2 shift = 37.0 * random_vector(0, 0, ~seed);
        const double place_z = stretch.first.y * stretch.spacing_m / wavelength_m + shift.y;
        const auto cell_z = static_cast<int>(floor_small(place_z));
        within_z_ = place_z - cell_z;

        std::array<int, stretch_length> cells;
        for (int i = 0; i < stretch_length; ++i) {
            const double place_x = (stretch.first.x + i) * stretch.spacing_m / wavelength_m + shift.x;
            const double cell_x = floor_small(place_x);
            cells[i] = static_cast<int>(cell_x);
            within_x_[i] = place_x - cell_x;
        }
        std::array<glm::dvec2, 4> randoms{};
        for (int i = 0; i < stretch_length; ++i) {
            if (i == 0 || cells[i] != cells[i - 1])
                for (int corner = 0; corner < 4; ++corner)
                    randoms[corner] = random_vector(cells[i] + (corner & 1), cell_z + (corner >> 1), seed);
            for (int corner = 0; corner < 4; ++corner) {
                random_x_[corner][i] = randoms[corner].x;
                random_z_[corner][i] = randoms[corner].y;
            }
        }
    }

    /// Blends what `at_corner(i, x and z from the point, its random x and z)` gives for the four points
    /// around each sample.
    template <class AtCorner>
    Field blend(const AtCorner& at_corner) const {
        Field sum;
        add_corner<0, 0>(at_corner, sum);
        add_corner<1, 0>(at_corner, sum);
        add_corner<0, 1>(at_corner, sum);
        add_corner<1, 1>(at_corner, sum);
        for (double& slope : sum.along_x) slope /= wavelength_m_;
        for (double& slope : sum.along_z) slope /= wavelength_m_;
        return sum;
    }

private:
    /// The weight of the near (0) or far (1) end of a cell, and its derivative.
    template <int End>
    static double weight(double t) {
        const double fade = t * t * (3.0 - 2.0 * t);
        return End == 0 ? 1 - fade : fade;
    }
    template <int End>
    static double weight_rate(double t) {
        return (End == 0 ? -6.0 : 6.0) * t * (1.0 - t);
    }

    template <int X, int Z, class AtCorner>
    void add_corner(const AtCorner& at_corner, Field& sum) const {
        const double weight_z = weight<Z>(within_z_);
        const double rate_z = weight_rate<Z>(within_z_);
        for (int i = 0; i < stretch_length; ++i) {
            const Sample at = at_corner(i, within_x_[i] - X, within_z_ - Z, random_x_[2 * Z + X][i],
                                        random_z_[2 * Z + X][i]);
            const double weight_x = weight<X>(within_x_[i]);
            const double both = weight_x * weight_z;
            sum.value[i] += both * at.value;
            sum.along_x[i] += both * at.along_x + at.value * weight_rate<X>(within_x_[i]) * weight_z;
            sum.along_z[i] += both * at.along_z + at.value * rate_z * weight_x;
        }
    }

    double wavelength_m_;
    double within_z_;
    Values within_x_;
    std::array<Values, 4> random_x_;
    std::array<Values, 4> random_z_;
};

}  // namespace talus::noise
