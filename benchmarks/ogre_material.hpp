#pragma once

#include <OgreTerrainMaterialGenerator.h>

namespace talus::compare {

/// Gives Ogre's terrain Talus's plain shading: one read of the terrain's own normal map, and one sun.
/// It replaces Ogre's stock material, which is built around colour layers that Talus does not draw here.
/// Talus does not morph between levels here, so this does not either.
Ogre::TerrainMaterialGeneratorPtr make_plain_material_generator();

}  // namespace talus::compare
