#pragma once

// The settings of the libraries' own structs. Those that only a scene has are in io/scene/scene_table.cpp and
// the two tables beside it.

#include "settings/row.hpp"
#include "talus/drawing_settings.hpp"
#include "talus/instance.hpp"
#include "talus/water.hpp"

namespace talus {

SettingTable<Look> look_table();
/// Those of them that a world's file keeps.
SettingTable<Look> baked_look_table();
SettingTable<PointLight> light_table();
SettingTable<LayerStyle> layer_style_table();
SettingTable<WaterSettings> water_table();

/// Without the detail's.
SettingTable<RenderSettings> renderer_table();
SettingTable<DrawingSettings> drawing_table();
/// Without the factors'.
SettingTable<Detail> detail_table();
/// Those that terrain and models share.
SettingTable<FactorSettings> factor_table();
SettingTable<FactorSettings> terrain_factor_table();
/// Without the rule's, which is `lod`, and the factors'.
SettingTable<Tessellation> tessellation_table();
SettingTable<Tessellation> mesh_rule_table();

/// Those of all the tables that make it up. `drawn` has bits of `needs`.
SettingFields fields_of(DrawingSettings& drawing, unsigned drawn = ~0U);

/// In order, but for the quality, which goes first so that the others override its tier. Some of the fields
/// are those of `drawing`.
void apply_settings(const SettingFields& fields, DrawingSettings& drawing, std::span<const Setting> settings);

// By their tables, and quickly: every frame checks those of every instance.
void check_ranges(const FactorSettings& factors);
void check_ranges(const Tessellation& tessellation);

}  // namespace talus
