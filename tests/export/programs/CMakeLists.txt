gtelight_ps1_executable(pad_log SOURCES pad_log.c LINK emulator_guest)
gtelight_ps1_executable(memory_calls SOURCES memory_calls.c LINK emulator_guest)
