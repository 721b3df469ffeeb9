gtelight_test(gpu_work LINK tools_budget)

if(TARGET emulator_harness)
  gtelight_test(level_walk LINK bench_tour)
  gtelight_test(interpreter LINK emulator_harness emulator_interpreted)
else()
  gtelight_register_test(level_walk sh -c
    "echo 'skipped: needs mednafen and gcc-mipsel-linux-gnu' && exit 77")
endif()
