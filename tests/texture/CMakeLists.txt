add_library(texture_fixture STATIC fixture.c)
target_link_libraries(texture_fixture PUBLIC test_support tools_texture tools_raster)

foreach(topic atlases colors mapping packing pixel_art)
  gtelight_test(texture_${topic} LINK texture_fixture)
endforeach()
gtelight_test(pack_uploads LINK tools_pipeline tools_scene_file)
