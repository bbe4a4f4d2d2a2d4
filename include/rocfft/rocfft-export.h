/* How rocFFT's functions are marked. */
#ifndef ROCFFT_EXPORT_H
#define ROCFFT_EXPORT_H

#ifdef ROCFFT_STATIC_DEFINE
#define ROCFFT_EXPORT
#define ROCFFT_NO_EXPORT
#endif

#ifndef ROCFFT_EXPORT
#define ROCFFT_EXPORT __attribute__((visibility("default")))
#endif
#ifndef ROCFFT_NO_EXPORT
#define ROCFFT_NO_EXPORT __attribute__((visibility("hidden")))
#endif
#ifndef ROCFFT_DEPRECATED
#define ROCFFT_DEPRECATED __attribute__((__deprecated__))
#endif
#ifndef ROCFFT_DEPRECATED_EXPORT
#define ROCFFT_DEPRECATED_EXPORT ROCFFT_EXPORT ROCFFT_DEPRECATED
#endif
#ifndef ROCFFT_DEPRECATED_NO_EXPORT
#define ROCFFT_DEPRECATED_NO_EXPORT ROCFFT_NO_EXPORT ROCFFT_DEPRECATED
#endif

#endif
