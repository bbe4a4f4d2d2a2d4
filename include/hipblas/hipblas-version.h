/* The version of hipBLAS that rosehip stands in for. */
#ifndef HIPBLAS_VERSION_H
#define HIPBLAS_VERSION_H

#define hipblasVersionMajor 3
#define hipblasVersionMinor 2
#define hipblasVersionPatch 0
#define hipblasVersionTweak

/* The spelling is AMD's. */
#define hipblaseVersionMinor 2

#endif
