// The light and the air, and the styles of layers and water.
#include "settings/tables.hpp"

namespace talus {
namespace {

using namespace forms;

constexpr SettingForm show_form = choice({"shaded", "normals", "plain", "wireframe", "factors", "levels",
                                          "error", "shadow", "ao", "layers", "albedo"});
constexpr SettingForm sun_form =
    numbers(2, "AZIMUTH,ELEVATION", "two angles, the second from -90 to 90",
            [](const SettingValue& value) { return std::abs(value.numbers[1]) <= 90; });
constexpr SettingForm region_form =
    numbers(4, "X0,Z0,X1,Z1", "two opposite corners in metres", [](const SettingValue& value) {
        return value.numbers[0] != value.numbers[2] && value.numbers[1] != value.numbers[3];
    });

// clang-format off

/// A world's file keeps all but the first, by name.
constexpr auto look_rows = std::to_array<SettingRow<Look>>({
    {"look", "show", member<&Look::show>, show_form, "What the colours show", {"Look", "Show"}},
    {"look", "sun", member_pair<&Look::sun_azimuth_degrees, &Look::sun_elevation_degrees>, sun_form,
     "Degrees; the azimuth runs clockwise from north", {"Look", "Sun azimuth", "%.0f\u00b0", linear, 0, 360},
     needs::nothing, {"Look", "Sun elevation", "%.0f\u00b0", linear, -90, 90}},
    {"look", "sky", member<&Look::sky>, on_off, "Draw a sky", {"Look", "Sky"}},
    {"look", "haze", member<&Look::haze>, on_off, "Let the air veil far ground", {"Look", "Haze"}},
    {"look", "haze-scale", member<&Look::haze_scale>, number("SCALE", 0, 100),
     "Multiplies the haze", {"Air", "Haze scale", "%.2f", logarithmic}},
    {"look", "shadows", member<&Look::shadows>, on_off, "Let the terrain cast shadows", {"Look", "Shadows"}},
    {"look", "ao", member<&Look::ambient_occlusion>, on_off,
     "Ambient occlusion, and light that bounces", {"Look", "Ambient occlusion"}},
    {"look", "tone-map", member<&Look::tone_map>, on_off, "Roll bright colours off", {"Look", "Tone mapping"}},
    {"look", "exposure", member<&Look::exposure_stops>, number("STOPS", -20, 20),
     "Brighten or darken, before tone mapping", {"Look", "Exposure", "%+.1f stops", linear, -6, 6}},
    {"look", "sky-light", member<&Look::sky_light>, number("SCALE", 0, 16),
     "Multiplies the sky's light on the ground, to lift or deepen shadows", {"Air", "Sky light", "%.2f", linear, 0, 4}},
    {"look", "fog", member<&Look::fog, &Fog::density_per_m>, number("PER_M", 0, 10),
     "The fraction of light that fog takes in a metre", {"Air", "Fog", "%.6f /m", logarithmic, 0, 0.1}},
    {"look", "valley-fog", member<&Look::fog, &Fog::valley_density_per_m>, number("PER_M", 0, 10),
     "The same for fog that thins with height, at its base", {"Air", "Valley fog", "%.6f /m", logarithmic, 0, 0.1}},
    {"look", "fog-base", member<&Look::fog, &Fog::base_m>, number("M", -max_height_m, max_height_m),
     "The height of the valley fog's base", {"Air", "Its base", "%.0f m"}},
    {"look", "fog-thickness", member<&Look::fog, &Fog::thickness_m>, number("M", 0.01, max_height_m),
     "The rise over which valley fog thins to 37%", {"Air", "Its thickness", "%.0f m", logarithmic, 1, 5000}},
    {"look", "fog-color", member<&Look::fog, &Fog::color>, linear_color(1),
     "The fog's linear colour", {"Air", "Fog colour"}},
});

/// A world's file has just these, in this order. Another needs a new version of the format.
constexpr auto light_rows = std::to_array<SettingRow<PointLight>>({
    {"light", "position", member<&PointLight::position_m>, point_within(max_coordinate_m),
     "In metres, as the eye's; it must be given"},
    {"light", "color", member<&PointLight::color>, linear_color(1), "Its linear colour"},
    {"light", "intensity", member<&PointLight::intensity>, number("K", 0, 1e9),
     "At 1, a metre away it is as bright as a high sun"},
    {"light", "range", member<&PointLight::range_m>, number("M", 0.01, 1e6), "It has faded to nothing here"},
});

/// The same holds for these.
constexpr auto layer_style_rows = std::to_array<SettingRow<LayerStyle>>({
    {"layer", "color", member<&LayerStyle::color>, linear_color(16), "Multiplies the albedo", {"Style", "Colour"}},
    {"layer", "roughness", member<&LayerStyle::roughness>, number("R", 0, 1),
     "Multiplies the roughness map", {"Style", "Roughness"}},
    {"layer", "size", member<&LayerStyle::size_m>, number("M", 0.01, 1e5),
     "Metres of one repeat of its pictures", {"Style", "Size", "%.2f m", logarithmic}},
    {"layer", "normal-strength", member<&LayerStyle::normal_strength>, number("K", 0, 16),
     "Multiplies the bumps of its normals", {"Style", "Bumps", "%.2f", logarithmic}},
    {"layer", "displacement", member<&LayerStyle::displacement_m>, number("M", -100, 100),
     "The surface moves by (height - 0.5) times these metres", {"Style", "Displacement", "%.2f m", logarithmic}},
    {"layer", "shuffle", member<&LayerStyle::shuffle>, on_off,
     "Shift the pictures from place to place, to hide their repeats", {"Style", "Shuffle the repeats"}},
    {"layer", "slope", member_pair<&LayerRule::min_slope_degrees, &LayerRule::max_slope_degrees, &LayerStyle::rule>,
     limits("two limits from {low:g} to {high:g} degrees, the lower first", 0, 90),
     "The slopes that it lies on", {"Rule", "Slope from", "%.0f\u00b0"},
     needs::nothing, {"Rule", "Slope to", "%.0f\u00b0"}},
    {"layer", "slope-blend", member<&LayerStyle::rule, &LayerRule::slope_blend_degrees>, number("DEGREES", 0.01, 90),
     "The width of the band at each of those limits", {"Rule", "Slope blend", "%.1f\u00b0", logarithmic, 0.1, 90}},
    {"layer", "altitude", member_pair<&LayerRule::min_altitude_m, &LayerRule::max_altitude_m, &LayerStyle::rule>,
     limits("two limits from {low:g} to {high:g} m, the lower first", -max_height_m, max_height_m),
     "The map's own heights that it lies at; inf and -inf set no limit", {"Rule", "Altitude from", "%.0f m"},
     needs::nothing, {"Rule", "Altitude to", "%.0f m"}},
    {"layer", "altitude-blend", member<&LayerStyle::rule, &LayerRule::altitude_blend_m>,
     number("M", 0.01, max_height_m),
     "The width of the band at each of those limits", {"Rule", "Altitude blend", "%.1f m", logarithmic, 0.1, 2000}},
});

constexpr auto water_rows = std::to_array<SettingRow<WaterSettings>>({
    {"water", "water-region", member<&WaterSettings::region>, region_form,
     "A lake's corners; the whole map unless given", {}, needs::lake},
    {"water", "wind-speed", member<&WaterSettings::wind_m_per_s>, number("M_PER_S", 0, max_wind_m_per_s),
     "It raises the waves; 0 makes a mirror", {"Water", "Wind", "%.1f m/s"}, needs::water},
    {"water", "wind-direction", member<&WaterSettings::wind_from_degrees>, number("DEGREES", -1e9, 1e9),
     "Where it comes from, clockwise from north", {"Water", "Wind from", "%.0f\u00b0", linear, 0, 360}, needs::water},
    {"water", "choppiness", member<&WaterSettings::choppiness>, number("SHARE", 0, 1),
     "From round crests to sharp ones", {"Water", "Choppiness"}, needs::water},
    {"water", "water-color", member<&WaterSettings::color>, linear_color(1),
     "Deep water's linear colour", {"Water", "Water colour"}, needs::water},
    {"water", "clarity", member<&WaterSettings::clarity_m>, number("M", 0.01, 1000),
     "The way through water over which light fades to 37%", {"Water", "Clarity", "%.2f m", logarithmic}, needs::water},
    {"water", "foam", member<&WaterSettings::foam>, number("K", 0, 4),
     "How much there is, at crests and shores", {"Water", "Foam"}, needs::water},
    {"water", "wave-seed", member<&WaterSettings::seed>, any_seed, "Which waves", {}, needs::water},
});

// clang-format on

}  // namespace

SettingTable<Look> look_table() {
    return look_rows;
}
SettingTable<Look> baked_look_table() {
    return look_table().subspan(1);
}
SettingTable<PointLight> light_table() {
    return light_rows;
}
SettingTable<LayerStyle> layer_style_table() {
    return layer_style_rows;
}
SettingTable<WaterSettings> water_table() {
    return water_rows;
}

const char* name_of(Show show) {
    return name_in(show_form, show);
}

}  // namespace talus
