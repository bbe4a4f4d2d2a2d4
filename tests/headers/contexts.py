"""The ways in which a program meets HIP's headers, as clang's command lines."""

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


@dataclass(frozen=True)
class Headers:
    """One set of headers: a folder that holds `hip`, and what hiprtc adds to a program's command line."""

    include: Path
    run_time_flags: list[str]

    def all(self) -> list[str]:
        """Every header's name, without the folders that are private to rosehip."""
        files = [Path(folder, file.name) for folder in self.folders() for file in (self.include / folder).iterdir()]
        return sorted(str(file) for file in files if (self.include / file).is_file())

    def folders(self) -> list[str]:
        names = ["hip", *(f"hip/{entry.name}" for entry in (self.include / "hip").iterdir() if entry.is_dir())]
        return [name for name in names if name not in ("hip/api", "hip/kernel")]

    def public(self) -> list[str]:
        return [name for name in self.all() if "/amd_detail/" not in name]


@dataclass(frozen=True)
class Context:
    name: str
    language: str
    flags: list[str]
    # Whether to work out which header brings each name. Once for each language is enough.
    traces_headers: bool = False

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
]


def our_headers() -> Headers:
    """The flags are those of crates/rtc."""
    return Headers(REPOSITORY / "include", [*RUN_TIME_VERSION, "-include", "hip/kernel/run_time.h"])


def amd_headers(include: Path, built_in: Path) -> Headers:
    return Headers(include, ["-nogpuinc", *RUN_TIME_VERSION, "-include", str(built_in)])
