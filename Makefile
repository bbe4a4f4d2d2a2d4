define HELP
make run                  install what is missing, build, and run an example
make test                 the same set-up, then every lint and test
make install PREFIX=DIR   an optimised installation, which can be moved afterwards
make dist                 a .deb and a tarball, in target/dist
make bench                compare with OpenCL and native code (bench/README.md)
make bench-compile        how compile time grows with a kernel's size
make bench-blas           compare hipBLAS with OpenBLAS, or with cuBLAS on NVIDIA
make bench-fft            compare hipFFT with FFTW, or with cuFFT on NVIDIA
make bench-solver         compare rocSOLVER with OpenBLAS
make bench-sparse         compare hipSPARSE with an OpenMP loop, or with cuSPARSE on NVIDIA
make prefix               a quick, unoptimised installation in target/prefix
docs/testing.md has the targets that run part of the tests.
endef

PREFIX = $(HOME)/.local/opt/rosehip
PROFILE = dev
TARGET = target
PEERS = $(TARGET)/peers

built = $(TARGET)/$(if $(filter dev,$(PROFILE)),debug,$(PROFILE))
stage = $(TARGET)/$(if $(filter dev,$(PROFILE)),prefix,$(PROFILE)-prefix)
optimised = $(TARGET)/release-prefix/bin
domains = blas fft rand rccl solver sparse
math_libraries = librocblas.so.5 libhipblas.so.3 librocfft.so.0 libhipfft.so.0 librocrand.so.1 libhiprand.so.1
math_libraries += librccl.so.1
math_libraries += librocsolver.so.0 libhipsolver.so.1
math_libraries += librocsparse.so.1 libhipsparse.so.4
kernel_sources = $(wildcard $(domains:%=crates/%/kernels/*.hip))
kernel_modules = $(patsubst crates/%.hip,$(stage)/lib/rosehip/%.co,$(subst /kernels/,/,$(kernel_sources)))
header_libraries = $(TARGET)/header-libraries
venv = $(TARGET)/venv
ptxas = $(venv)/bin/ptxas
python_files = bench/compare bench/compile-time tests/clients/support/hip_python.py
header_comparison = tests/headers/compare $(wildcard tests/headers/*.py)
mypy = $(venv)/bin/mypy --strict --ignore-missing-imports --cache-dir $(TARGET)/mypy
destination = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))

# Every recipe finds the packages that scripts/packages unpacked, if it had to.
SHELL = bash
export BASH_ENV = $(CURDIR)/target/debs/env
export ROSEHIP_UNBUNDLED = 1
MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:
.NOTPARALLEL:
.PHONY: help run install dist bench bench-compile bench-blas bench-fft bench-sparse bench-solver optimised prefix crates layout
.PHONY: test test-set-up lint test-rust test-runtime test-headers test-commands test-clients test-hip test-check test-packages

help:
	@: $(info $(HELP))

run: optimised
	$(optimised)/rosehip run examples/saxpy.hip
	@echo; echo 'To use hipcc in this shell:  eval "$$($(abspath $(optimised))/rosehip env)"'

install: optimised
	@[[ ! "$(destination)/include/hip" -ef include/hip ]] || rm -r "$(destination)/include"
	$(optimised)/rosehip install "$(destination)"
	@echo 'To use hipcc in this shell:  eval "$$("$(destination)/bin/rosehip" env)"'

dist: optimised
	scripts/dist $(optimised)/rosehip $(TARGET)/dist

bench: optimised
	peers=$$(bench/peers $(PEERS)) && bench/compare --hipcc $(optimised)/hipcc $$peers $(ARGS)

bench-compile: optimised
	bench/compile-time --hipcc $(optimised)/hipcc $(ARGS)

bench-blas: optimised
	bench/libraries/blas $(optimised)/hipcc $(PEERS) $(ARGS)

bench-fft: optimised
	@scripts/packages bench
	$(optimised)/hipcc -O2 bench/libraries/fft.hip -lhipfft -lfftw3{,f}{_omp,} -o $(TARGET)/bench-fft
	$(TARGET)/bench-fft $(ARGS)

bench-solver: optimised
	bench/libraries/solver $(optimised)/hipcc $(PEERS) $(ARGS)

bench-sparse: optimised
	@scripts/packages bench
	$(optimised)/hipcc -O3 -std=c++20 -fopenmp bench/libraries/sparse.hip -lhipsparse -o $(TARGET)/bench-sparse
	$(TARGET)/bench-sparse $(ARGS)

optimised:
	@scripts/packages build
	@$(MAKE) prefix PROFILE=release

# The prefix. Its list of files tells `rosehip install` what to copy.

prefix: $(stage)/lib/libamdhip64.so.7 $(stage)/lib/libhiprtc.so.7 $(stage)/lib/libroctx64.so.4 \
		$(stage)/lib/libroctracer64.so.4 $(stage)/lib/libamd_comgr.so.3 \
		$(stage)/lib/librocm-core.so.1 $(addprefix $(stage)/lib/,$(math_libraries)) $(kernel_modules)
	@cd $(stage) && find -H .info include/* [!i]* ! -type d | sort > .files && mv .files share/rosehip/files

crates:
	@cargo build --profile $(PROFILE) --target-dir $(TARGET) --lib --bin rosehip --bin rosehip-compiler \
		-p rosehip -p rosehip-capi -p rosehip-hiprtc -p rosehip-roctx -p rosehip-rocm-core -p rosehip-compiler \
		-p rosehip-comgr -p rosehip-roctracer $(addprefix -p rosehip-,$(domains))

layout: crates
	@mkdir -p $(addprefix $(stage)/,bin lib llvm/bin libexec/rosehip share/rosehip share/doc/rosehip)
	@touch $(stage)/share/rosehip/files
	@cp -Ru packaging/prefix/. $(stage)
	@scripts/header-libraries $(header_libraries)
	@cp -u LICENSE-* NOTICE $(stage)/share/doc/rosehip
	@cp -Ru $(header_libraries)/doc/. $(stage)/share/doc/rosehip
	@rm -rf $(stage)/include && mkdir $(stage)/include
	@shopt -s nullglob && ln -sr include/*/ $(header_libraries)/include/*/ $(stage)/include
	@cp -p include/*.h $(stage)/include
	@cp -lf $(built)/rosehip $(stage)/bin
	@cp -lf $(built)/rosehip-compiler $(stage)/libexec/rosehip
	@for name in hipcc hipconfig amdclang amdclang++ rocminfo rocm_agent_enumerator; do ln -sf rosehip $(stage)/bin/$$name; done
	@for name in clang clang++ clang-cpp amdclang amdclang++ amdgpu-arch; do ln -sf ../../bin/rosehip $(stage)/llvm/bin/$$name; done

.PRECIOUS: $(built)/%.a
$(built)/%.a: crates ;

# A cdylib cannot carry symbol versions, so each library is linked from a static one. Its threads and exit handlers
# outlive any dlclose, hence nodelete.
define link_library
clang-22 -fuse-ld=lld -shared -o $@.new -Wl,-soname,$(@F),--version-script=$(word 2,$^) \
	-Wl,-z,nodelete,-z,defs,--gc-sections,--build-id $(if $(filter release,$(PROFILE)),-Xlinker --strip-debug) \
	-Wl,--whole-archive $< -Wl,--no-whole-archive $(1) -lpthread -ldl -lm
mv $@.new $@ && ln -sf $(@F) $(basename $@)
endef
runtime_beside = -L$(stage)/lib -lamdhip64 -Xlinker -rpath='$$ORIGIN'

$(stage)/lib/libamdhip64.so.7: $(built)/librosehip_capi.a crates/capi/exports.map | layout
	@$(link_library)

$(stage)/lib/libhiprtc.so.7: $(built)/librosehip_hiprtc.a crates/hiprtc/exports.map | $(stage)/lib/libamdhip64.so.7
	@$(call link_library,$(runtime_beside))

$(stage)/lib/libamd_comgr.so.3: $(built)/librosehip_comgr.a crates/comgr/exports.map | $(stage)/lib/libamdhip64.so.7
	@$(call link_library,$(runtime_beside))

$(stage)/lib/libroctx64.so.4: $(built)/librosehip_roctx.a crates/roctx/exports.map | layout
	@$(link_library)
	@ln -sf $(@F) $(@D)/librocprofiler-sdk-roctx.so

$(stage)/lib/libroctracer64.so.4: $(built)/librosehip_roctracer.a crates/roctracer/exports.map | layout
	@$(link_library)

$(stage)/lib/librocm-core.so.1: $(built)/librosehip_rocm_core.a crates/rocm-core/exports.map | layout
	@$(link_library)

# The solvers hold their own LAPACK and BLAS, in which crates/lapack stands in for some routines. They take their handles
# from librocblas, which comes before them in math_libraries.
LAPACK = $(foreach name,lapack/liblapack.a blas/libblas.a,$$(g++ -print-file-name=$(name)))
wrapped_routines = $(foreach name,gemm gemv trmm trsm laswp,s$(name) d$(name) c$(name) z$(name)) \
	ssyrk dsyrk cherk zherk ssyr2k dsyr2k cher2k zher2k ssymv dsymv chemv zhemv sger dger cgerc zgerc
solver_inputs = $(LAPACK) $(wrapped_routines:%=-Xlinker --wrap=%_) -lrocblas

# A domain's crate is linked twice, and each library keeps its own functions and what they need.
define math_library
$(stage)/lib/$(1): $(built)/librosehip_$(3).a crates/$(3)/$(2).map | $(stage)/lib/libamdhip64.so.7
	@$$(call link_library,$$(runtime_beside) $$($(3)_inputs))
endef
name_of = $(patsubst lib%,%,$(firstword $(subst ., ,$(1))))
domain_of = $(patsubst hip%,%,$(patsubst roc%,%,$(call name_of,$(1))))
$(foreach file,$(math_libraries),$(eval $(call math_library,$(file),$(call name_of,$(file)),$(call domain_of,$(file)))))

# The libraries' kernels, which the runtime loads when they are first used. RAND's are left out if AMD's headers were.
define kernel_module
$(stage)/lib/rosehip/$(1)/%.co: crates/$(1)/kernels/%.hip $(wildcard crates/$(1)/kernels/*.h crates/library/kernels/*.h) | layout
	@mkdir -p $$(@D)
	@$(if $(filter rand,$(1)),[ ! -d $(stage)/include/rocrand ] ||) \
		$(stage)/bin/hipcc --genco --offload-arch=gfx1030 -O3 -std=c++20 -Wall -Werror -Icrates/library/kernels $$< -o $$@
endef
$(foreach domain,$(domains),$(eval $(call kernel_module,$(domain))))

# Tests.

test: PTX = 1
test: test-set-up $(ptxas) lint test-rust test-runtime test-headers test-commands test-clients test-hip test-check

test-set-up:
	@scripts/packages test

lint: $(venv)/requirements.txt
	cargo fmt --check
	cargo clippy --workspace --all-targets -- -D warnings
	$(venv)/bin/ruff check --no-cache $(python_files) $(header_comparison)
	$(mypy) --scripts-are-modules $(python_files)
	$(mypy) $(header_comparison)

# Some crates' tests use the prefix too.
test-rust: prefix
	cargo test --workspace --exclude rosehip-tests --exclude rosehip-runtime

# The Rust API finds the prefix as it would in any other project.
as_user = env -u ROCM_PATH -u HIP_PATH PATH="$(abspath $(stage))/bin:$$PATH" ROSEHIP_DEVICES=cpu \
	ROSEHIP_CACHE_DIR="$(abspath $(TARGET))/cache"
test-runtime: prefix
	$(as_user) cargo test -p rosehip-runtime
	$(as_user) cargo run -p rosehip-runtime --example saxpy

test-headers: $(venv)/requirements.txt
	$(venv)/bin/python tests/headers/compare --jobs 2

test-commands: prefix
	@cargo test -p rosehip-tests --test commands -- '$(ONLY)'

test-clients: prefix $(venv)/requirements.txt
	@VENV=$(venv) cargo test -p rosehip-tests --test clients -- '$(ONLY)'

test-hip: prefix $(if $(PTX),$(ptxas))
	@$(if $(PTX),PTXAS=$(ptxas)) cargo test --quiet -p rosehip-tests --test hip -- --format pretty '$(ONLY)'

test-check: prefix
	@cargo test -p rosehip-tests --test check -- '$(ONLY)'

test-packages: test-set-up
	scripts/test-packages

pip_install = python3 -m venv --without-pip $(venv) && python3 -m pip --python $(venv)/bin/python install --quiet

$(venv)/requirements.txt: tests/requirements.txt
	$(pip_install) -r $<
	cp $< $@

$(ptxas):
	$(pip_install) --no-deps nvidia-cuda-nvcc==13.0.88
	ln -sfr $$(find $(venv)/lib -name ptxas) $@
