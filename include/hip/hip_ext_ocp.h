/* AMD's extension for the Open Compute Project's microscaling formats: vectors of floats of four, six and eight bits,
 * which share a scale and may be rounded stochastically. */
#ifndef HIP_INCLUDE_HIP_HIP_EXT_OCP_H
#define HIP_INCLUDE_HIP_HIP_EXT_OCP_H

#include <hip/amd_detail/amd_hip_ocp_fp.hpp>
#include <hip/amd_detail/amd_hip_ocp_fp_cxx.hpp>

#endif
