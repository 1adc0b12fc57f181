#include "terrain/edit/sculpting.hpp"

namespace talus {
namespace {

/// A crater's shape on the samples.
class CraterShape {
public:
    CraterShape(const WorldInfo& world, const Crater& crater)
        : spacing_m_(world.shape.spacing_m),
          centre_m_(from_corner_m(world, crater.centre_m)),
          per_radius_m_(1 / crater.radius_m),
          // A sample moves the surface as far as a cell's diagonal away, which must be within two radii.
          reach_m_(std::min(1.5 * crater.radius_m, 2 * crater.radius_m - glm::length(spacing_m_))),
          per_apron_m_(1 / std::max(reach_m_ - crater.radius_m, 1e-9)),
          rim_(crater.rim) {
        // The surface is flatter between the samples than the bowl is, so those must sink further.
        const glm::dvec2 cell = glm::floor(centre_m_ / spacing_m_);
        double sunk = 0;
        double raised = 0;
        GridRect{{0, 0}, {2, 2}}.for_each([&](glm::ivec2 corner) {
            const glm::dvec2 sample = cell + glm::dvec2(corner);
            const glm::dvec2 weight = 1.0 - glm::abs(centre_m_ / spacing_m_ - sample);
            const double own = profile(sample.x, sample.y) * weight.x * weight.y;
            (own < 0 ? sunk : raised) += own;
        });
        if (sunk > -0.1)
            fail(
                "a crater of radius {:g} m is too small for samples {:g} by {:g} m apart; give at least "
                "{:.4g} m",
                crater.radius_m, spacing_m_.x, spacing_m_.y, glm::length(spacing_m_) * 1.001);
        deepening_ = (1 + raised) / -sunk;
        samples_ = samples_in(world, centre_m_ - reach_m_, centre_m_ + reach_m_, "crater");
    }

    GridRect samples() const { return samples_; }

    /// In depths.
    double rise(int x, int z) const {
        const double plain = profile(x, z);
        return plain < 0 ? plain * deepening_ : plain;
    }

    /// From 1 in the bowl to 0 where the apron ends.
    double scorch(int x, int z) const { return eased((reach_m_ - distance_m(x, z)) * (1.8 / reach_m_)); }

private:
    double distance_m(double x, double z) const {
        return plan_length(x * spacing_m_.x - centre_m_.x, z * spacing_m_.y - centre_m_.y);
    }

    /// A paraboloid that rounds over into the crest, and an apron that thins out quickly.
    double profile(double x, double z) const {
        const double from_centre_m = distance_m(x, z);
        const double r = from_centre_m * per_radius_m_;
        const double bowl = (1 + rim_) * r * r * (1.5 - 0.5 * (r * r) * (r * r)) - 1;
        const double left = (reach_m_ - from_centre_m) * per_apron_m_;
        const double apron = rim_ * left * left * left * (4 - 3 * left);
        const double within_reach = r < 1 ? bowl : apron;
        return from_centre_m < reach_m_ ? within_reach : 0;
    }

    glm::dvec2 spacing_m_;
    glm::dvec2 centre_m_;
    double per_radius_m_;
    double reach_m_;
    double per_apron_m_;
    double rim_;
    double deepening_ = 1;
    GridRect samples_;
};

TALUS_VECTORISED void burn(const CraterShape shape, double strength, Band<glm::u8vec4>& texels) {
    const GridRect samples = shape.samples();
    for (int z = samples.first.y; z < samples.end.y; ++z) {
        // Whole texels, which vectorise. Their other channels are 0, so they compare as the first does.
        std::byte* row = std::as_writable_bytes(std::span(&texels(samples.first.x, z), 1)).data();
        for (int x = samples.first.x; x < samples.end.x; ++x, row += sizeof(std::int32_t)) {
            std::int32_t texel = 0;
            std::memcpy(&texel, row, sizeof texel);
            texel = std::max(texel, static_cast<std::int32_t>(255 * strength * shape.scorch(x, z)));
            std::memcpy(row, &texel, sizeof texel);
        }
    }
}

}  // namespace

void carry_out(const Crater& crater, Step& step) {
    const CraterShape shape(step.draft().world().info(), crater);
    reshape(step, shape.samples(), [shape, depth_m = crater.depth_m](glm::ivec2 at, double /*height_m*/) {
        return depth_m * shape.rise(at.x, at.y);
    });
    if (crater.scorch == 0) return;
    Band<glm::u8vec4> texels = step.draft().decals(scorch_plane, 0, shape.samples());
    burn(shape, crater.scorch, texels);
    step.put_decals(scorch_plane, texels, shape.samples());
}

}  // namespace talus
