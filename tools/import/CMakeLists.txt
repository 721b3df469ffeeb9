gtelight_tool_library(import
  SOURCES exposure.c file_search.c fixtures.c highlight.c importer.c materials.c model.c
          normals.c parsed_model.c
          assimp/convert.c assimp/finish.c assimp/fixtures.c assimp/isolation.c assimp/material.c
          assimp/mesh.c assimp/nodes.c assimp/read.c assimp/rest_pose.c
          formats/fbx.c formats/gltf.c formats/gltf_accessors.c formats/gltf_check.c
          formats/gltf_fixtures.c formats/gltf_json.c formats/gltf_restate.c formats/model_file.c
          formats/mtl.c formats/numbers.c formats/obj.c formats/ply.c formats/ply_header.c
          formats/text_lines.c
  LINK tools_base tools_image tools_scene)
target_link_libraries(tools_import PRIVATE PkgConfig::assimp PkgConfig::jansson
                      PkgConfig::utf8proc)
