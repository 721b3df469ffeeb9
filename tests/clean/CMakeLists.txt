gtelight_test(emission SOURCES ../pixel/studio.c LINK test_scenes tools_pixel)
gtelight_test(texels LINK tools_clean)
