/* How rocSPARSE's functions are marked. */
#ifndef ROCSPARSE_EXPORT_H
#define ROCSPARSE_EXPORT_H

#ifdef ROCSPARSE_STATIC_DEFINE
#define ROCSPARSE_EXPORT
#define ROCSPARSE_NO_EXPORT
#endif

#ifndef ROCSPARSE_EXPORT
#define ROCSPARSE_EXPORT __attribute__((visibility("default")))
#endif
#ifndef ROCSPARSE_NO_EXPORT
#define ROCSPARSE_NO_EXPORT __attribute__((visibility("hidden")))
#endif
#ifndef ROCSPARSE_DEPRECATED
#define ROCSPARSE_DEPRECATED __attribute__((__deprecated__))
#endif
#ifndef ROCSPARSE_DEPRECATED_EXPORT
#define ROCSPARSE_DEPRECATED_EXPORT ROCSPARSE_EXPORT ROCSPARSE_DEPRECATED
#endif
#ifndef ROCSPARSE_DEPRECATED_NO_EXPORT
#define ROCSPARSE_DEPRECATED_NO_EXPORT ROCSPARSE_NO_EXPORT ROCSPARSE_DEPRECATED
#endif

#endif
