gtelight_tool_library(compile
  SOURCES clustering.c compile.c edges.c fixed_mesh.c handover.c lamp_detail.c lights.c materials.c mesh_writer.c nodes.c
          pack_builder.c pairing.c seams.c setting.c shapes.c solid.c splits.c
  LINK gtelight tools_scene tools_sorting tools_texture)
