//! What one call takes from its handle, and the ways in which it reaches the device.

use bytemuck::Pod;

use crate::handle::Handle;
use crate::prelude::*;

/// As in `kernels/sparse.h`.
pub const BLOCK_THREADS: i64 = 256;
const MAX_BLOCKS: i64 = 1 << 22;

#[derive(Clone, Copy)]
pub struct Call {
    pub stream: Stream,
    pub library: Library,
    /// Whether scalars and results lie in the device's memory.
    pub has_device_pointers: bool,
}

impl Call {
    pub fn begin(handle: usize, library: Library) -> Outcome<Self> {
        let Handle { stream, pointer_mode } = Id::<Handle>::new(handle).get()?;
        Ok(Self { stream: Stream::find(stream)?, library, has_device_pointers: pointer_mode == PointerMode::Device })
    }

    /// One on the host is read now, since the program may change it as soon as the call returns.
    pub fn scalar(&self, scalar: Array) -> Outcome<Value> {
        require_pointers(&[scalar])?;
        if self.has_device_pointers {
            return Ok(Value::on_device(scalar.address));
        }
        // SAFETY: the program gave this pointer to a scalar.
        let bytes = unsafe { Out::<u8>::new(Ptr(scalar.address)) }.input();
        Ok(Value::from_bytes(bytes.slice(scalar.element.bytes())?))
    }

    /// Launches a thread for each item, which the kernel finds with `for_each`.
    pub fn launch_each(&self, kernel: Kernel, items: i64, arguments: &[&dyn Argument]) -> Outcome {
        if items <= 0 {
            return Ok(());
        }
        let blocks = ((items - 1) / BLOCK_THREADS + 1).min(MAX_BLOCKS);
        Ok(self.stream.launch(kernel, [blocks as u32, 1, 1], [BLOCK_THREADS as u32, 1, 1], arguments)?)
    }

    pub fn zero(&self, array: Array, length: i64) -> Outcome {
        if length <= 0 {
            return Ok(());
        }
        // SAFETY: the program vouches for its arrays.
        Ok(unsafe { self.stream.zero(array.address, array.bytes(length)) }?)
    }

    pub fn copy(&self, to: Array, from: Array, length: i64) -> Outcome {
        if length <= 0 {
            return Ok(());
        }
        // SAFETY: the program vouches for its arrays.
        Ok(unsafe { self.stream.copy(to.address, from.address, from.bytes(length)) }?)
    }

    /// Waits for the stream, and returns a value in the device's memory.
    pub fn fetch<V: Pod>(&self, address: usize) -> Outcome<V> {
        let mut value = V::zeroed();
        // SAFETY: ordinary memory is filled before the copy returns.
        unsafe { self.stream.copy(&raw mut value as usize, address, size_of::<V>()) }?;
        self.stream.synchronize()?;
        Ok(value)
    }

    /// Gives the program a result that the host knows, where the pointer mode says.
    pub fn report<V: Pod>(&self, result: Array, value: V) -> Outcome {
        require_pointers(&[result])?;
        if !self.has_device_pointers {
            return result.set_on_host(value);
        }
        let kernel = Kernel { module: "sparse/report", name: "report", variant: "bytes" };
        self.launch_each(kernel, 1, &[&result.address, &Value::known(value), &size_of::<V>()])
    }

    /// Gives the program a result that lies on the device, and waits for it if the program wants it on the host.
    pub fn deliver(&self, result: Array, address: usize) -> Outcome {
        self.copy(result, Array::new(address, result.element), 1)?;
        if !self.has_device_pointers {
            self.stream.synchronize()?;
        }
        Ok(())
    }
}
