add_library(texture_fixture STATIC fixture.c)
target_link_libraries(texture_fixture PUBLIC test_support tools_texture tools_raster)

foreach(topic colors mapping packing)
  gtelight_test(texture_${topic} LINK texture_fixture)
endforeach()
