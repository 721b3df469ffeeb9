add_library(test_bakery STATIC bakery.c)
target_link_libraries(test_bakery PUBLIC test_scenes tools_bake)

gtelight_test(baked_light LINK test_bakery)
gtelight_test(baked_geometry LINK test_bakery)
