//! The symbols that built programs rely on. Nothing generates these lists: a line may be added, but not changed or
//! removed while the library keeps its name.

use crate::sandbox;

#[test]
fn each_library_exports_exactly_its_pinned_symbols_and_versions() {
    let here = sandbox();
    for library in [
        "libamd_comgr.so.3",
        "libamdhip64.so.7",
        "libhipblas.so.3",
        "libhipfft.so.0",
        "libhiprand.so.1",
        "libhiprtc.so.7",
        "libhipsolver.so.1",
        "librccl.so.1",
        "libhipsparse.so.4",
        "librocblas.so.5",
        "librocfft.so.0",
        "librocm-core.so.1",
        "librocrand.so.1",
        "librocsolver.so.0",
        "librocsparse.so.1",
        "libroctracer64.so.4",
        "libroctx64.so.4",
    ] {
        assert!(here.ok(&format!("readelf -d $PREFIX/lib/{library}")).contains(&format!("soname: [{library}]")));
        here.ok(&format!(
            "nm -D --defined-only -j $PREFIX/lib/{library} | LC_ALL=C sort | diff -u exports/{library}.txt -"
        ));
    }
}
