if(GTELIGHT_TOOLS)
  gtelight_test(image LINK tools_image PkgConfig::spng PkgConfig::stb PkgConfig::webp)
endif()
