"""The ways in which a program meets the headers of HIP and of its math libraries, as clang's command lines."""

from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
ARCHITECTURES = ["gfx1030", "gfx1100", "gfx1201", "gfx90a", "gfx942", "gfx950"]
RUN_TIME_VERSION = ["-DHIP_VERSION_MAJOR=7", "-DHIP_VERSION_MINOR=2", "-DHIP_VERSION_PATCH=53211"]

# The macros with which a program asks AMD's headers for more, or for other names.
OPTIONAL_FEATURES = [
    "-DHIP_ENABLE_EXTRA_WARP_SYNC_TYPES",
    "-DOCML_BASIC_ROUNDED_OPERATIONS",
    "-DHIP_API_PER_THREAD_DEFAULT_STREAM",
]
LIBRARY_FEATURES = [
    "-DROCBLAS_BETA_FEATURES_API",
    "-DHIPBLAS_USE_HIP_HALF",
    "-DHIPBLAS_USE_HIP_BFLOAT16",
    "-DROCM_MATHLIBS_API_USE_HIP_COMPLEX",
]

PRIVATE_TO_ROSEHIP = ["api", "kernel"]
# A program reaches these only through other headers.
INNER_FOLDERS = ["amd_detail", "internal"]
# These are for libraries of their own, which rosehip lacks.
LEFT_OUT = ["hipfft/hipfftMp.h", "hipfft/hipfftw.h", "rccl/nccl_net.h"]
# These are Fortran.
LEFT_OUT += ["rocsparse/rocsparse.f90", "rocsparse/rocsparse_enums.f90"]
# AMD's compile only as parts of hipsparse.h.
HIPSPARSE_PARTS = ["auxiliary", "bfloat16", "generic-auxiliary", "generic-types"]
LEFT_OUT += [f"hipsparse/hipsparse-{part}.h" for part in HIPSPARSE_PARTS]


@dataclass(frozen=True)
class Family:
    """Headers that are surveyed together, and the file that records AMD's."""

    folders: tuple[str, ...]
    listing: str
    title: str


COMGR = Family(("amd_comgr",), "comgr-7.2.txt", "the code object manager of ROCm 7.2.4")
HIP = Family(("hip",), "hip-7.2.txt", "HIP 7.2.4")
LIBRARIES = Family(
    ("hipblas", "hipblas-common", "hipfft", "rocblas", "rocfft"),
    "libraries-7.2.txt.xz",
    "the BLAS and FFT libraries of ROCm 7.2.4",
)
RCCL = Family(("rccl",), "rccl-7.2.txt", "RCCL 2.27.7 of ROCm 7.2.4")
SPARSE = Family(("hipsparse", "rocsparse"), "sparse-7.2.txt.xz", "the sparse libraries of ROCm 7.2.4")
SOLVERS = Family(("hipsolver", "rocsolver"), "solvers-7.2.txt.xz", "hipSOLVER and rocSOLVER of ROCm 7.2.4")


@dataclass(frozen=True)
class Headers:
    """One set of headers: a folder that holds `hip` and its kin, and what hiprtc adds to a program's command line."""

    include: Path
    run_time_flags: list[str]

    def all(self, family: Family) -> list[str]:
        """Every header's name, without the folders that are private to rosehip."""
        tops = [self.include / folder for folder in family.folders]
        inner = [entry for top in tops for entry in top.glob("*/") if entry.name not in PRIVATE_TO_ROSEHIP]
        files = [file for folder in tops + inner for file in folder.iterdir() if file.is_file()]
        return sorted(str(file.relative_to(self.include)) for file in files)

    def public(self, family: Family) -> list[str]:
        outer = [name for name in self.all(family) if Path(name).parent.name not in INNER_FOLDERS]
        return [name for name in outer if name not in LEFT_OUT]


@dataclass(frozen=True)
class Context:
    name: str
    language: str
    flags: list[str]
    # Whether to work out which header brings each name. Once for each language is enough.
    traces_headers: bool = False
    family: Family = HIP

    @property
    def is_run_time(self) -> bool:
        return self.name == "hiprtc"

    def arguments(self, headers: Headers) -> list[str]:
        search = ["-isystem", str(headers.include), "-D__HIP_PLATFORM_AMD__=1"]
        built_in = headers.run_time_flags if self.is_run_time else []
        return ["-x", self.language, *self.flags, *search, *built_in, "-w", "-ferror-limit=0"]


def hip_pass(side: str, architecture: str) -> list[str]:
    # clang looks there only for HIP's version.
    rocm = ["-nogpulib", f"--rocm-path={REPOSITORY}/packaging/prefix", f"--hip-path={REPOSITORY}/packaging/prefix"]
    return [*rocm, "-std=gnu++17", f"--cuda-{side}-only", f"--offload-arch={architecture}"]


CONTEXTS = [
    *(Context(architecture, "hip", hip_pass("device", architecture)) for architecture in ARCHITECTURES),
    Context("options", "hip", [*hip_pass("device", "gfx90a"), *OPTIONAL_FEATURES]),
    Context("host", "hip", hip_pass("host", "gfx1030"), traces_headers=True),
    Context("hiprtc", "hip", [*hip_pass("device", "gfx1030"), "-D__HIPCC_RTC__=1"]),
    Context("c++", "c++", ["-std=gnu++17"], traces_headers=True),
    Context("c", "c", ["-std=gnu11"], traces_headers=True),
    Context("comgr-c++", "c++", ["-std=gnu++17"], family=COMGR),
    Context("comgr-c", "c", ["-std=gnu11"], family=COMGR),
    Context("libraries-host", "hip", hip_pass("host", "gfx1030"), family=LIBRARIES),
    Context("libraries-options", "hip", [*hip_pass("device", "gfx1030"), *LIBRARY_FEATURES], family=LIBRARIES),
    Context("libraries-c++", "c++", ["-std=gnu++17"], traces_headers=True, family=LIBRARIES),
    # AMD's rocfft.h compiles as C only after a header that has size_t.
    Context("libraries-c", "c", ["-std=gnu11", "-include", "stddef.h"], family=LIBRARIES),
    Context("rccl-host", "hip", hip_pass("host", "gfx1030"), family=RCCL),
    Context("rccl-c", "c", ["-std=gnu11"], family=RCCL),
    Context("sparse-host", "hip", hip_pass("host", "gfx1030"), family=SPARSE),
    Context("sparse-c", "c", ["-std=gnu2x"], family=SPARSE),
    Context("solvers-host", "hip", hip_pass("host", "gfx1030"), family=SOLVERS),
    Context("solvers-c", "c", ["-std=gnu11"], family=SOLVERS),
]


def our_headers() -> Headers:
    """The flags are those of crates/rtc."""
    return Headers(REPOSITORY / "include", [*RUN_TIME_VERSION, "-include", "hip/kernel/run_time.h"])


def amd_headers(include: Path, built_in: Path) -> Headers:
    return Headers(include, ["-nogpuinc", *RUN_TIME_VERSION, "-include", str(built_in)])
