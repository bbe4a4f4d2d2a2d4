/* How hipSOLVER's functions are marked. */
#ifndef HIPSOLVER_EXPORT_H
#define HIPSOLVER_EXPORT_H

#ifdef HIPSOLVER_STATIC_DEFINE
#define HIPSOLVER_EXPORT
#define HIPSOLVER_NO_EXPORT
#endif

#ifndef HIPSOLVER_EXPORT
#define HIPSOLVER_EXPORT __attribute__((visibility("default")))
#endif
#ifndef HIPSOLVER_NO_EXPORT
#define HIPSOLVER_NO_EXPORT __attribute__((visibility("hidden")))
#endif
#ifndef HIPSOLVER_DEPRECATED
#define HIPSOLVER_DEPRECATED __attribute__((__deprecated__))
#endif
#ifndef HIPSOLVER_DEPRECATED_EXPORT
#define HIPSOLVER_DEPRECATED_EXPORT HIPSOLVER_EXPORT HIPSOLVER_DEPRECATED
#endif
#ifndef HIPSOLVER_DEPRECATED_NO_EXPORT
#define HIPSOLVER_DEPRECATED_NO_EXPORT HIPSOLVER_NO_EXPORT HIPSOLVER_DEPRECATED
#endif

#endif
