"""Talus for Python, through ctypes and numpy. It loads libtalus.so.0, or the file that TALUS_LIBRARY names."""

from ._library import Error
from .offscreen import Frame, Offscreen, clip_from_world, default_look, look_at, render_settings
from .structs import (Camera, DepthKind, GraphicsApi, Light, Loading, Look, Outcome, Path, Patience, Shading,
                      ShadingCost, Show, Status, Tool, Voids)
from .world import World, world_settings

__all__ = ["Camera", "DepthKind", "Error", "Frame", "GraphicsApi", "Light", "Loading", "Look", "Offscreen", "Outcome",
           "Path", "Patience", "Shading", "ShadingCost", "Show", "Status", "Tool", "Voids", "World", "clip_from_world",
           "default_look", "look_at", "render_settings", "world_settings"]
