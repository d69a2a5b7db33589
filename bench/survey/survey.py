"""Times every feature through C++, C, Python and the command, on three sizes of input. It prints a Markdown table."""
import argparse
import os
import subprocess
import tempfile
import timeit
import warnings
from pathlib import Path

from features import FEATURES, PROGRAMME, Feature, Job
from workloads import SIZES, write_workload

SECONDS_FOR_REPEATS = 0.5


def best_seconds(job: Job) -> tuple[float, int]:
    """The best time, and of how many runs. The quicker the job, the more; a slow one is run twice."""
    first = timeit.timeit(job, number=1)
    repeats = max(1, min(30, int(SECONDS_FOR_REPEATS / first)))
    return min(first, *timeit.repeat(job, number=1, repeat=repeats)), repeats + 1


def run_command(words: list[str]) -> None:
    done = subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{words} failed: {done.stderr}")


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.0f}" if seconds >= 0.1 else f"{1000 * seconds:.3g}"


def cell(feature: Feature, programs: Path) -> str:
    python, repeats = best_seconds(feature.prepare())
    native = subprocess.check_output([programs / "survey_jobs", feature.name, str(max(3, repeats))])
    times = [*map(float, native.split()), python]
    if feature.command is not None:
        words = [str(programs / "warrant"), *feature.command.split(), "--json"]
        times.append(best_seconds(lambda: run_command(words))[0])
    return " / ".join(map(milliseconds, times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder with warrant and survey_jobs")
    parser.add_argument("features", nargs="*", help="only these")
    parser.add_argument("--keep", type=Path, help="leave the inputs in this folder")
    arguments = parser.parse_args()
    programs = arguments.programs.resolve()
    warnings.simplefilter("ignore")

    with tempfile.TemporaryDirectory() as scratch:
        folders = [(arguments.keep or Path(scratch)).resolve() / size.name for size in SIZES]
        for folder, size in zip(folders, SIZES):
            write_workload(folder, size)
            os.chdir(folder)
            PROGRAMME.export("programme.reqif")
        print("| ms: C++ / C / Python / command | Small | Usual | Ten times that |\n|---|---|---|---|")
        for feature in FEATURES:
            if arguments.features and feature.name not in arguments.features:
                continue
            cells = []
            for folder in folders:
                os.chdir(folder)
                cells.append(cell(feature, programs))
            print("|", " | ".join([feature.name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
