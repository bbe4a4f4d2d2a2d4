/* How rocSOLVER's functions are marked. */
#ifndef ROCSOLVER_EXPORT_H
#define ROCSOLVER_EXPORT_H

#ifdef ROCSOLVER_STATIC_DEFINE
#define ROCSOLVER_EXPORT
#define ROCSOLVER_NO_EXPORT
#endif

#ifndef ROCSOLVER_EXPORT
#define ROCSOLVER_EXPORT __attribute__((visibility("default")))
#endif
#ifndef ROCSOLVER_NO_EXPORT
#define ROCSOLVER_NO_EXPORT __attribute__((visibility("hidden")))
#endif
#ifndef ROCSOLVER_DEPRECATED
#define ROCSOLVER_DEPRECATED __attribute__((__deprecated__))
#endif
#ifndef ROCSOLVER_DEPRECATED_EXPORT
#define ROCSOLVER_DEPRECATED_EXPORT ROCSOLVER_EXPORT ROCSOLVER_DEPRECATED
#endif
#ifndef ROCSOLVER_DEPRECATED_NO_EXPORT
#define ROCSOLVER_DEPRECATED_NO_EXPORT ROCSOLVER_NO_EXPORT ROCSOLVER_DEPRECATED
#endif

#endif
