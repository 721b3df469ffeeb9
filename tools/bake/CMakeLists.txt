find_package(Threads REQUIRED)
find_library(embree_library embree3 REQUIRED)

gtelight_tool_library(bake
  SOURCES bake.c bake_and_compile.c detail.c faces.c probe.c rays.c refine.c sides.c vertex_light.c
          workers.c
  LINK tools_compile tools_simplify Threads::Threads ${embree_library})
