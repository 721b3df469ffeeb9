find_library(embree_library embree3 REQUIRED)

gtelight_tool_library(bake
  SOURCES bake.c baked_node.c detail.c division.c emission.c face_budget.c faces.c rays.c
          sample_point.c sides.c vertex_light.c workers.c
  LINK tools_scene ${embree_library})
