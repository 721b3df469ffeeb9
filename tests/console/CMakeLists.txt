# The console's half of these tests is in programs/, which the console build adds.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
if(NOT TARGET tools_emulator)
  gtelight_register_test(console sh -c
    "echo 'skipped: needs mednafen and gcc-mipsel-linux-gnu' && exit 77")
  return()
endif()

find_package(Threads REQUIRED)
gtelight_test(emulator LINK tools_emulator Threads::Threads)
gtelight_test(gpu_referee SOURCES packets.c LINK tools_emulator tools_raster)
gtelight_test(gte_referee LINK tools_emulator gtelight)
