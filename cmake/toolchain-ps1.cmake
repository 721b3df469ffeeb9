# Builds for the PlayStation with Debian's gcc-mipsel-linux-gnu.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR mipsel)
set(CMAKE_C_COMPILER mipsel-linux-gnu-gcc CACHE FILEPATH "C compiler")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")

# Installed, this file lies beside the console's package, which find_package must take over the PC's.
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/gtelightConfig.cmake)
  set(gtelight_DIR ${CMAKE_CURRENT_LIST_DIR} CACHE PATH "The folder of gtelightConfig.cmake")
endif()

set(CMAKE_C_FLAGS_INIT "-march=mips1 -mabi=32 -mfp32 -msoft-float -mno-abicalls -fno-pic -G0 \
-ffreestanding -fno-stack-protector -mno-check-zero-division -ffunction-sections -fdata-sections")
# -O3 only overflows the 4 KiB instruction cache.
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
set(CMAKE_ASM_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")

# No libgcc either: Debian's is MIPS32r2, and faults on the console.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-nostdlib -static -no-pie -Wl,--build-id=none,--gc-sections")
