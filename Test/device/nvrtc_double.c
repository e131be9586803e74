/* A TEST DOUBLE of NVRTC, which compiles with the real one and prints what ptxas says. If DOUBLE_OLD_NVRTC is set, it
 * poses as version 12.4, which still has sm_70. */
#if __has_include(<nvrtc.h>)
#define _GNU_SOURCE
#include <dlfcn.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(function)*)dlsym(RTLD_NEXT, #function))

nvrtcResult nvrtcVersion(int* major, int* minor) {
  if (!getenv("DOUBLE_OLD_NVRTC")) return REAL(nvrtcVersion)(major, minor);
  return *major = 12, *minor = 4, NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int* architectures) {
  const nvrtcResult result = REAL(nvrtcGetSupportedArchs)(architectures);
  if (getenv("DOUBLE_OLD_NVRTC")) architectures[0] = 70;
  return result;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char* const* options) {
  const char* all[32] = {"--ptxas-options=-v"};
  for (int k = 0; k < count; k++) all[k + 1] = strcmp(options[k], "-arch=sm_70") == 0 ? "-arch=sm_80" : options[k];
  const nvrtcResult result = REAL(nvrtcCompileProgram)(program, count + 1, all);
  size_t size = 0;
  nvrtcGetProgramLogSize(program, &size);
  char* log = calloc(size + 1, 1);
  nvrtcGetProgramLog(program, log);
  printf("test double of NVRTC: %s\n%s", options[0], log);
  free(log);
  return result;
}

#endif
