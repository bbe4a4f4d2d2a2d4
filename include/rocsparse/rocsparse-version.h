/* The version of rocSPARSE that rosehip stands in for. */
#ifndef ROCSPARSE_VERSION_H
#define ROCSPARSE_VERSION_H

#define ROCSPARSE_VERSION_MAJOR 4
#define ROCSPARSE_VERSION_MINOR 2
#define ROCSPARSE_VERSION_PATCH 0
#define ROCSPARSE_VERSION_TWEAK

#endif
