"""CPU time and peak memory of reading and packing word lists, from usual sizes to past the limit.

Run: python tests/benchmarks/word_lists.py
"""

import itertools
import json
import os
import resource
import string
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

MEMORY_CAP_BYTES = 2_000_000_000
CPU_CAP_SECONDS = 120
FORMS = {
    "plain": "\n".join,
    "counts": lambda words: "\n".join(f"{word},{n % 997}" for n, word in enumerate(words)),
    "json": json.dumps,
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP_BYTES, MEMORY_CAP_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP_SECONDS, CPU_CAP_SECONDS))


def write_list(path, form, size):
    words = map("".join, itertools.product(string.ascii_lowercase, repeat=5))
    path.write_text(FORMS[form](list(itertools.islice(words, size))))


def measure(path):
    command = [sys.executable, "-m", "autosolver", "pack", path, path.with_suffix(".bin")]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, preexec_fn=cap)
    _, status, used = os.wait4(process.pid, 0)
    seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
    return f"exit {os.waitstatus_to_exitcode(status)}, {seconds:.2f} s, {megabytes:.0f} MB"


def main():
    # Lists are written by another process, or its memory would count as the child's.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        path = Path(folder) / "words.txt"
        for size, form in itertools.product([15_000, 150_000, 999_000, 2_000_000], FORMS):
            writer.submit(write_list, path, form, size).result()
            print(f"{size:>9,} words, {form:6}: {measure(path)}", flush=True)


if __name__ == "__main__":
    main()
