//! y = a * x + y, compiled while the program runs and timed with events.
//!
//! With rosehip's `hipcc` on `PATH`: `cargo run -p rosehip-runtime --example saxpy`

use std::error::Error;

use rosehip_runtime::{Device, Launch, Module, Stream};

const COUNT: u32 = 1 << 20;
const SOURCE: &str = "
__global__ void saxpy(unsigned n, float a, const float* x, float* y) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}";

fn main() -> Result<(), Box<dyn Error>> {
    let device = Device::get(0)?;
    let saxpy = Module::compile(SOURCE, &[])?.kernel("saxpy")?;
    let stream = Stream::new(device)?;

    let numbers: Vec<f32> = (0..COUNT).map(|i| i as f32).collect();
    let (x, mut y) = (stream.upload(&numbers)?, stream.zeroed::<f32>(numbers.len())?);
    let mut add = |a: f32| {
        let launch = Launch::covering(&saxpy, x.len(), 256).value(COUNT).value(a).buffer(&x).buffer_mut(&mut y);
        // SAFETY: the arguments match the parameters, and each thread touches only its own element below `COUNT`.
        unsafe { stream.launch(launch) }.and_then(|()| stream.record())
    };
    // The first launch compiles the kernel, so the second is the one to time.
    let (start, end) = (add(2.0)?, add(3.0)?);

    if !stream.download(&y)?.iter().zip(&numbers).all(|(y, x)| *y == 5.0 * x) {
        return Err("the result is wrong".into());
    }
    println!("saxpy of {COUNT} floats on {} is right, and took {:?}", device.name(), end.duration_since(&start)?);
    Ok(())
}
