/* The version of rocFFT that rosehip stands in for. */
#ifndef ROCFFT_VERSION_H
#define ROCFFT_VERSION_H

#define rocfft_version_major 1
#define rocfft_version_minor 0
#define rocfft_version_patch 36
#define rocfft_version_tweak

#endif
