gtelight_test(gpu_captures LINK tools_raster)
