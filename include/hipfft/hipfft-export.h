/* How hipFFT's functions are marked. */
#ifndef HIPFFT_EXPORT_H
#define HIPFFT_EXPORT_H

#ifdef HIPFFT_STATIC_DEFINE
#define HIPFFT_EXPORT
#define HIPFFT_NO_EXPORT
#endif

#ifndef HIPFFT_EXPORT
#define HIPFFT_EXPORT __attribute__((visibility("default")))
#endif
#ifndef HIPFFT_NO_EXPORT
#define HIPFFT_NO_EXPORT __attribute__((visibility("hidden")))
#endif
#ifndef HIPFFT_DEPRECATED
#define HIPFFT_DEPRECATED __attribute__((__deprecated__))
#endif
#ifndef HIPFFT_DEPRECATED_EXPORT
#define HIPFFT_DEPRECATED_EXPORT HIPFFT_EXPORT HIPFFT_DEPRECATED
#endif
#ifndef HIPFFT_DEPRECATED_NO_EXPORT
#define HIPFFT_DEPRECATED_NO_EXPORT HIPFFT_NO_EXPORT HIPFFT_DEPRECATED
#endif

#endif
