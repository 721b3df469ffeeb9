gtelight_test(gpu_captures LINK tools_raster)
gtelight_test(pixel_cases LINK tools_raster)
gtelight_test(raster LINK tools_raster)
