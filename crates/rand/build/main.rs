//! Makes the two tables that AMD's headers only declare. Each is a file of little-endian 32-bit words.

mod jumps;

use std::path::PathBuf;

use sobol::params::JoeKuoD6;

/// For each dimension after the first: the degree of its primitive polynomial, the polynomial's inner coefficients,
/// and as many initial direction numbers as the degree.
fn sobol_parameters() -> Vec<u32> {
    let mut words = Vec::new();
    for dimension in JoeKuoD6::extended().dim_params {
        words.extend([dimension.m.len() as u32, dimension.a]);
        words.extend(dimension.m);
    }
    words
}

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    for (name, words) in [("sobol_parameters", sobol_parameters()), ("mt19937_jumps", jumps::polynomials())] {
        let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        std::fs::write(folder.join(name), bytes)?;
    }
    Ok(())
}
