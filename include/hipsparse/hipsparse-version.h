/* The version of hipSPARSE that rosehip stands in for. */
#ifndef HIPSPARSE_VERSION_H
#define HIPSPARSE_VERSION_H

#define hipsparseVersionMajor 4
#define hipsparseVersionMinor 2
#define hipsparseVersionPatch 0
#define hipsparseVersionTweak

#endif
