if(GTELIGHT_TOOLS)
  add_library(test_imported STATIC imported.c)
  target_link_libraries(test_imported PUBLIC test_support tools_scene_file)
  foreach(name import_fbx import_gltf import_obj import_ply import_real_models model_lighting
               scene_file)
    gtelight_test(${name} LINK test_imported)
  endforeach()
  gtelight_test(save LINK test_imported tools_pixel)
endif()
