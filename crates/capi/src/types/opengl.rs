//! The types of sharing memory with OpenGL.

use super::enumerations;

enumerations! {
    hipGLDeviceList {
        hipGLDeviceListAll = 1, hipGLDeviceListCurrentFrame = 2, hipGLDeviceListNextFrame = 3,
    }
}
