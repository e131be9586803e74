// Weft's functions for devices.
#include "weft.h"

GrB_Info Weft_device_list(const char** /*text*/) { return GrB_NOT_IMPLEMENTED; }
GrB_Info Weft_device_counts(Weft_DeviceCounts* /*counts*/) { return GrB_NOT_IMPLEMENTED; }
GrB_Info Weft_device_precompile(uint64_t* /*count*/, const char* /*architecture*/) { return GrB_NOT_IMPLEMENTED; }
