target_sources(gtelight PRIVATE avx2.c avx512.c batch.c neon.c portable.c select.c surface_batch.c)

# GCC for Windows spills wide registers with aligned moves to a stack that it does not align.
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_compile_options(gtelight PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
