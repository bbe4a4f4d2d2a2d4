//! The types of sharing memory with OpenGL.

enumerations! {
    hipGLDeviceList {
        hipGLDeviceListAll = 1, hipGLDeviceListCurrentFrame = 2, hipGLDeviceListNextFrame = 3,
    }
}
