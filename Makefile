# make prefix                 a quick, unoptimised installation in target/prefix, for work on rosehip itself
# make install PREFIX=DIR     an optimised one, which can be moved afterwards

PROFILE = dev
TARGET = target
LLVM = /usr/lib/llvm-22

built = $(TARGET)/$(if $(filter dev,$(PROFILE)),debug,$(PROFILE))
stage = $(TARGET)/$(if $(filter dev,$(PROFILE)),prefix,$(PROFILE)-prefix)
present = $(if $(wildcard crates/$1/Cargo.toml),$2)
packages = rosehip rosehip-capi $(call present,compiler,rosehip-compiler)
commands = hipcc amdclang amdclang++

# A cdylib cannot carry symbol versions, so each library is linked from a static one. Its threads and exit handlers
# outlive any dlclose, hence nodelete.
link_library = $(CC) -B$(LLVM)/bin -fuse-ld=lld -shared -o $@.new -Wl,-soname,$(@F) \
	-Wl,--version-script=$(word 2,$^),-z,nodelete,-z,defs,--gc-sections \
	-Wl,--whole-archive $< -Wl,--no-whole-archive -lpthread -ldl -lm && mv $@.new $@ && ln -sf $(@F) $(basename $@)

.PHONY: prefix crates layout test-hip
.DELETE_ON_ERROR:
MAKEFLAGS += --no-print-directory

prefix: $(stage)/lib/libamdhip64.so.7
	@echo "ready: $(stage)/bin"

crates:
	@cargo build --profile $(PROFILE) --target-dir $(TARGET) $(addprefix -p ,$(packages))

layout: crates
	@mkdir -p $(addprefix $(stage)/,bin lib llvm/bin libexec/rosehip)
	@cp -Ru packaging/prefix/. $(stage)
	@ln -sfnr include $(stage)/include
	@cp -lf $(built)/rosehip $(stage)/bin/
	@$(call present,compiler,cp -lf $(built)/rosehip-compiler $(stage)/libexec/rosehip/)
	@for name in $(commands); do ln -sf rosehip $(stage)/bin/$$name; done
	@for name in clang clang++; do ln -sf ../../bin/rosehip $(stage)/llvm/bin/$$name; done

$(built)/%.a: crates ;

.PRECIOUS: $(built)/%.a

$(stage)/lib/libamdhip64.so.7: $(built)/librosehip_capi.a crates/capi/exports.map | layout
	@$(link_library)

venv = $(TARGET)/venv
ptxas = $(venv)/bin/ptxas

$(ptxas):
	python3 -m venv $(venv)
	$(venv)/bin/pip install --quiet --no-deps nvidia-cuda-nvcc==13.0.88
	ln -sfr $$(find $(venv)/lib -name ptxas) $@

test-hip: prefix $(if $(PTX),$(ptxas))
	@$(if $(PTX),PTXAS=$(ptxas)) cargo test --quiet -p rosehip-tests --test hip -- --format pretty '$(ONLY)'
