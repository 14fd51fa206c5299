"""Compiles the kernels for NVIDIA and AMD GPUs, and fails if the flock's spill registers.

It needs clang, LLVM and libclc 14, and no GPU. These are not the vendors' OpenCL compilers, so the
counts are hints. NVIDIA's registers are allotted by ptxas, which comes with the CUDA toolkit.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

KERNELS = Path(__file__).resolve().parent.parent / "kernels"
LIBCLC = Path("/usr/lib/clc")

FLOCK_BEHAVIOURS = ["COHESION", "SEPARATION", "VELOCITY_MATCH"]
FLOCK_KERNELS = [
    "bin_agents",
    "sum_tiles",
    "scan_tiles",
    "reorder_agents",
    "sense",
    "steer",
    "integrate",
]


class CompileError(Exception):
    pass


@dataclass
class Usage:
    function: str
    registers: int
    private_bytes: int  # spills, and arrays that are indexed at run time
    spilled_bytes: int


@dataclass
class Vendor:
    name: str
    target: list[str]
    library: str
    assemble: Callable[[Path], list[Usage]]


@dataclass
class Program:
    name: str
    dims: int
    kinds: str
    neighbours: str
    every_stage: bool = True


def run(*command: object) -> str:
    done = subprocess.run(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode != 0:
        raise CompileError(done.stdout)
    return done.stdout


def number(pattern: str, text: str) -> int:
    """A report that has changed its form must not pass for one without spills."""
    found = re.search(pattern, text)
    if not found:
        raise CompileError(f"the compiler's report lacks {pattern!r}:\n{text[-2000:]}")
    return int(found[1])


def nvidia_usage(assembly: Path) -> list[Usage]:
    if not shutil.which("ptxas"):
        return []
    report = run("ptxas", "-arch=sm_90", "-v", assembly, "-o", assembly.with_suffix(".cubin"))
    return [
        Usage(
            part.split()[0],
            number(r"Used (\d+) registers", part) if "Used" in part else 0,
            number(r"(\d+) bytes stack frame", part),
            number(r"(\d+) bytes spill stores", part),
        )
        for part in report.split("Function properties for ")[1:]
    ]


def amd_usage(assembly: Path) -> list[Usage]:
    return [
        Usage(
            part.split()[0],
            number(r"; NumVgprs: (\d+)", part),
            number(r"; ScratchSize: (\d+)", part),
            sum(map(int, re.findall(r"; (\d+)-byte (?:Folded )?Spill", part))),
        )
        for part in assembly.read_text().split("-- Begin function ")[1:]
    ]


NVIDIA = Vendor(
    "NVIDIA", ["-target", "nvptx64--nvidiacl", "-march=sm_80"], "nvptx64--nvidiacl.bc", nvidia_usage
)
AMD = Vendor(
    "AMD",
    ["-target", "amdgcn-mesa-mesa3d", "-mcpu=gfx906", "-nogpulib"],
    "gfx906-amdgcn-mesa-mesa3d.bc",
    amd_usage,
)

FLOCK_KINDS = "|".join(f"KIND_BIT(BEHAVIOUR_{name})" for name in FLOCK_BEHAVIOURS)
FLOCK = Program("the flock", 3, f"({FLOCK_KINDS})", "FEW_NEIGHBOURS", every_stage=False)
PROGRAMS = [
    Program("everything in 3D", 3, "0xFFFFFFFFU", "MANY_NEIGHBOURS"),
    Program("everything in 2D", 2, "0xFFFFFFFFU", "FEW_NEIGHBOURS"),
    FLOCK,
]


def compile_for(vendor: Vendor, program: Program) -> list[Usage]:
    clang = ["clang-14", "-O2", "-w", *vendor.target]
    front_end = [
        "-cl-std=CL1.2",
        "-cl-fp32-correctly-rounded-divide-sqrt",
        f"-I{KERNELS}",
        "-DLANES=1",
        f"-DDIMS={program.dims}",
        f"-DKINDS={program.kinds}",
        f"-DMOST_NEIGHBOURS={program.neighbours}",
        f"-DWITH_CROWDS={program.every_stage:d}",
        f"-DWITH_TURNOVER={program.every_stage:d}",
        *("-Xclang", "-mlink-builtin-bitcode", "-Xclang", LIBCLC / vendor.library),
        *("-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        code, assembly = Path(folder, "program.bc"), Path(folder, "program.s")
        run(*clang, *front_end, KERNELS / "program.cl", "-o", code)
        if program is FLOCK:
            # With everything else gone, a spill in any function that remains is the flock's.
            kept = ",".join(FLOCK_KERNELS)
            run(
                "opt-14",
                "-passes=internalize,globaldce",
                f"-internalize-public-api-list={kept}",
                code,
                "-o",
                code,
            )
        run(*clang, "-S", code, "-o", assembly)
        return vendor.assemble(assembly)


def report(vendor: Vendor, program: Program, usages: list[Usage]) -> bool:
    """Whether all is well."""
    title = f"{vendor.name}, {program.name}"
    if vendor is NVIDIA and not shutil.which("ptxas"):
        print(f"{title}: compiled to PTX. There is no ptxas here, so spills are not checked")
        return True
    spills = ", ".join(f"{u.function} ({u.spilled_bytes} bytes)" for u in usages if u.spilled_bytes)
    print(f"{title}: {len(usages)} functions; {'spills in ' + spills if spills else 'no spills'}")
    if program is not FLOCK:
        return True
    for usage in usages:
        print(
            f"  {usage.function:16}{usage.registers:4} registers"
            f"{usage.private_bytes:6} bytes of private memory"
        )
    if missing := set(FLOCK_KERNELS) - {usage.function for usage in usages}:
        raise CompileError(f"{title} has no kernel called {', '.join(sorted(missing))}")
    return not spills


def main() -> int:
    jobs = [(vendor, program) for program in PROGRAMS for vendor in (NVIDIA, AMD)]
    try:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = pool.map(lambda job: compile_for(*job), jobs)
            verdicts = [report(*job, usages) for job, usages in zip(jobs, results, strict=True)]
    except (CompileError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    if not all(verdicts):
        print("The flock's kernels must not spill registers.", file=sys.stderr)
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
