/* With -fgpu-default-stream=per-thread, renames functions to their twins, in which the null stream is the thread's. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_PT_API_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_PT_API_H

#include <hip/api/include_order.h>

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#define __HIP_STREAM_PER_THREAD
#define __HIP_API_SPT(name) name##_spt
#include <hip/api/per_thread_names.h>
#else
#define __HIP_API_SPT(name) name
#endif

#endif
