/* rocBLAS's functions for handles and copies. They are declared together with the rest. */
#ifndef ROCBLAS_AUXILIARY_H
#define ROCBLAS_AUXILIARY_H

#include "rocblas-functions.h"

/* Has the handle record the events around the work of one call. */
#define ROCBLAS_INVOKE_START_STOP_EVENTS(handle, startEvent, stopEvent, call)              \
  do {                                                                                     \
    rocblas_handle rosehip_timed_handle = (handle);                                        \
    rocblas_set_start_stop_events(rosehip_timed_handle, (startEvent), (stopEvent));        \
    call;                                                                                  \
    rocblas_set_start_stop_events(rosehip_timed_handle, (hipEvent_t)0, (hipEvent_t)0);     \
  } while (0)

#endif
