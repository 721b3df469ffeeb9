add_library(test_scenes STATIC scenes.c)
target_link_libraries(test_scenes PUBLIC test_support tools_pipeline tools_render)

gtelight_test(pictures LINK test_scenes)
gtelight_test(packs LINK test_scenes)
gtelight_test(objects LINK test_scenes)
gtelight_test(compiled_rooms LINK test_scenes)
gtelight_test(levels LINK test_scenes)
gtelight_test(fogged_materials LINK test_scenes)
