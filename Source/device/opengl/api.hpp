// The parts of EGL and OpenGL 4.3 that Weft calls, so that it builds without their headers. Test/device/headers.cpp
// checks them against those.
#pragma once

#include <cstddef>
#include <cstdint>

// X(symbol, result, parameters...). EGL's handles are all void*.
// clang-format off
#define WEFT_EGL_FUNCTIONS(X)                                                               \
  X(eglQueryDevicesEXT, unsigned, int32_t, void**, int32_t*)                                \
  X(eglGetPlatformDisplayEXT, void*, unsigned, void*, const int32_t*)                       \
  X(eglInitialize, unsigned, void*, int32_t*, int32_t*)                                     \
  X(eglBindAPI, unsigned, unsigned)                                                         \
  X(eglCreateContext, void*, void*, void*, void*, const int32_t*)                           \
  X(eglMakeCurrent, unsigned, void*, void*, void*, void*)

#define WEFT_OPENGL_FUNCTIONS(X)                                                            \
  X(glGetError, unsigned, void)                                                             \
  X(glGetString, const unsigned char*, unsigned)                                            \
  X(glGetStringi, const unsigned char*, unsigned, unsigned)                                 \
  X(glGetInteger64v, void, unsigned, int64_t*)                                              \
  X(glFinish, void, void)                                                                   \
  X(glGenBuffers, void, int, unsigned*)                                                     \
  X(glDeleteBuffers, void, int, const unsigned*)                                            \
  X(glBindBuffer, void, unsigned, unsigned)                                                 \
  X(glBindBufferRange, void, unsigned, unsigned, unsigned, ptrdiff_t, ptrdiff_t)            \
  X(glBufferData, void, unsigned, ptrdiff_t, const void*, unsigned)                         \
  X(glBufferSubData, void, unsigned, ptrdiff_t, ptrdiff_t, const void*)                     \
  X(glGetBufferSubData, void, unsigned, ptrdiff_t, ptrdiff_t, void*)                        \
  X(glClearBufferSubData, void, unsigned, unsigned, ptrdiff_t, ptrdiff_t, unsigned, unsigned, const void*) \
  X(glCreateShader, unsigned, unsigned)                                                     \
  X(glDeleteShader, void, unsigned)                                                         \
  X(glShaderSource, void, unsigned, int, const char* const*, const int*)                    \
  X(glCompileShader, void, unsigned)                                                        \
  X(glGetShaderInfoLog, void, unsigned, int, int*, char*)                                   \
  X(glCreateProgram, unsigned, void)                                                        \
  X(glDeleteProgram, void, unsigned)                                                        \
  X(glAttachShader, void, unsigned, unsigned)                                               \
  X(glLinkProgram, void, unsigned)                                                          \
  X(glProgramParameteri, void, unsigned, unsigned, int)                                     \
  X(glGetProgramiv, void, unsigned, unsigned, int*)                                         \
  X(glGetProgramInfoLog, void, unsigned, int, int*, char*)                                  \
  X(glGetProgramBinary, void, unsigned, int, int*, unsigned*, void*)                        \
  X(glProgramBinary, void, unsigned, unsigned, const void*, int)                            \
  X(glUseProgram, void, unsigned)                                                           \
  X(glUniform1uiv, void, int, int, const unsigned*)                                         \
  X(glDispatchCompute, void, unsigned, unsigned, unsigned)                                  \
  X(glMemoryBarrier, void, unsigned)

// X(our name, the header's, value)
#define WEFT_OPENGL_CONSTANTS(X)                                                 \
  X(kDevicePlatform, EGL_PLATFORM_DEVICE_EXT, 0x313f)                            \
  X(kOpenglApi, EGL_OPENGL_API, 0x30a2)                                          \
  X(kMajorVersion, EGL_CONTEXT_MAJOR_VERSION, 0x3098)                            \
  X(kMinorVersion, EGL_CONTEXT_MINOR_VERSION, 0x30fb)                            \
  X(kOnReset, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, 0x31bd)            \
  X(kLoseContext, EGL_LOSE_CONTEXT_ON_RESET, 0x31bf)                             \
  X(kEndOfList, EGL_NONE, 0x3038)                                                \
  X(kOutOfMemory, GL_OUT_OF_MEMORY, 0x505)                                       \
  X(kContextLost, GL_CONTEXT_LOST, 0x507)                                        \
  X(kRenderer, GL_RENDERER, 0x1f01)                                              \
  X(kVersion, GL_VERSION, 0x1f02)                                                \
  X(kExtensions, GL_EXTENSIONS, 0x1f03)                                          \
  X(kExtensionCount, GL_NUM_EXTENSIONS, 0x821d)                                  \
  X(kLargestGroup, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS, 0x90eb)                \
  X(kMostArrays, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, 0x90db)                   \
  X(kLargestArray, GL_MAX_SHADER_STORAGE_BLOCK_SIZE, 0x90de)                     \
  X(kStorage, GL_SHADER_STORAGE_BUFFER, 0x90d2)                                  \
  X(kMadeByDevice, GL_DYNAMIC_COPY, 0x88ea)                                      \
  X(kByteFormat, GL_R8UI, 0x8232)                                                \
  X(kOneInteger, GL_RED_INTEGER, 0x8d94)                                         \
  X(kByte, GL_UNSIGNED_BYTE, 0x1401)                                             \
  X(kComputeShader, GL_COMPUTE_SHADER, 0x91b9)                                   \
  X(kIsLinked, GL_LINK_STATUS, 0x8b82)                                           \
  X(kKeepsBinary, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, 0x8257)                    \
  X(kBinaryLength, GL_PROGRAM_BINARY_LENGTH, 0x8741)                             \
  X(kBeforeShaders, GL_SHADER_STORAGE_BARRIER_BIT, 0x2000)                       \
  X(kBeforeCopies, GL_BUFFER_UPDATE_BARRIER_BIT, 0x200)
// clang-format on
