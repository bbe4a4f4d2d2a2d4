//! What ROCm's code generator or linker refuses, and what only looks so before it is optimised.

use rosehip_tests::Sandbox;

fn with_kernel(declarations: &str, body: &str) -> Sandbox {
    let here = Sandbox::default();
    let kernel = format!("__global__ void kernel(int* out, int i) {{ {body} }}");
    here.write("k.hip", format!("#include <hip/hip_runtime.h>\n{declarations}\n{kernel}\n"));
    here
}

const USE_TILE: &str = "tile[threadIdx.x] = i; __syncthreads(); *out += tile[i];";

#[test]
fn static_shared_memory_is_limited_by_the_architecture() {
    let tiled = |words: u32| with_kernel("", &format!("__shared__ int tile[{words}]; {USE_TILE}"));
    tiled(16384).ok("hipcc --genco k.hip");
    let over = tiled(16385);
    let message = "the kernel kernel(int*, int) has 65540 bytes of static shared memory, and gfx1030 allows 65536";
    over.refused("hipcc -c k.hip", message);
    assert!(!over.path("k.o").exists());
    over.ok("hipcc --genco --offload-arch=gfx950 k.hip");
}

#[test]
fn what_optimisation_removes_does_not_count() {
    let declarations = format!(
        "__device__ int absent();\n__device__ int never_called() {{ return absent(); }}\n\
         template <int lanes> __device__ void run(int* out, int i) {{ __shared__ int tile[12000]; {USE_TILE} }}"
    );
    let body = "if (warpSize == 32) run<32>(out, i); else run<64>(out, i); if (warpSize == 16) *out = absent();";
    with_kernel(&declarations, body).ok("hipcc --genco --offload-arch=gfx1030,gfx90a k.hip");
}

#[test]
fn a_function_or_variable_needs_a_definition_in_its_program() {
    let here =
        with_kernel("__device__ int absent(float); extern __device__ int counter;", "*out = absent(i) + counter;");
    let finished = here.refused("hipcc -c k.hip", "k.hip:3: the device function absent(float) is not defined");
    assert!(finished.says("the device variable counter is not defined"));

    here.write("main.c", "int main() {}");
    here.write("other.hip", "#include <hip/hip_runtime.h>\n__device__ int counter;");
    here.ok("hipcc -fgpu-rdc -c k.hip other.hip");
    assert!(!here.refused("hipcc k.o other.o main.c", "absent(float) is not defined").says("counter"));
}

#[test]
fn quotients_and_roots_have_no_stated_rounding() {
    let compile = "hipcc -c k.hip -DOCML_BASIC_ROUNDED_OPERATIONS";
    with_kernel("", "*out = __fdiv_rz(i, 3);").refused(compile, "__ocml_div_rtz_f32 is not defined");
    with_kernel("", "*out = __dsqrt_ru(i);").refused(compile, "__ocml_sqrt_rtp_f64 is not defined");
    with_kernel("", "*out = __fmul_rz(i, 3);").ok(compile);
}

#[test]
fn amds_own_code_generator_runs_when_it_is_asked_for() {
    let cases = [
        ("volatile int big[70000]; big[i] = 1; *out = big[*out];", "stack frame size"),
        ("*out = __builtin_amdgcn_update_dpp(0, i, 0x142, 15, 15, false);", "broadcasts are not supported"),
        (
            "asm(\"v_add_u32 %0, %1, %1\" : \"=v\"(*out) : \"v\"(i)); asm(\"s_wait_loadcnt 0\");",
            "not supported on this GPU",
        ),
    ];
    for (body, message) in cases {
        let here = with_kernel("", body);
        here.ok("hipcc --genco k.hip");
        here.refused("hipcc --genco --check-amd-codegen k.hip", message);
    }
    let portable = with_kernel("#include <cassert>", "printf(\"%f\", sinf(__shfl(i, 1))); assert(i);");
    portable.ok("hipcc --genco --check-amd-codegen --offload-arch=gfx1030,gfx942 k.hip");
}

#[test]
fn the_request_for_code_generation_reaches_the_link_of_relocatable_code() {
    let here = with_kernel("int main() {}", "volatile int big[70000]; big[i] = 1; *out = big[*out];");
    here.ok("hipcc -fgpu-rdc --check-amd-codegen -c k.hip");
    here.refused("hipcc k.o", "stack frame size");
}

#[test]
fn a_target_id_has_only_the_features_of_its_architecture() {
    Sandbox::default().refused("hipcc --offload-arch=gfx1030:xnack+ -x hip -c /dev/null", "invalid target ID");
}
