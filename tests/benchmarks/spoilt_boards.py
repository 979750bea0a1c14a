"""Read random boards that are spoilt or covered. A wrong reading stops the run.

Run: python -m tests.benchmarks.spoilt_boards
"""

import sys

from tests.vision.test_properties import MAY_BE_REFUSED, is_read_spoilt, is_read_under_message


def main():
    refused = {seed for seed in (*range(50), *range(100, 170)) if not is_read_spoilt(seed)}
    read = [seed for seed in range(40) if is_read_under_message(seed)]
    print(
        f"spoilt and refused: {sorted(refused)}, of which new: {sorted(refused - MAY_BE_REFUSED)}"
    )
    print(f"read in spite of a message: {read}")
    return bool(refused - MAY_BE_REFUSED or read)


if __name__ == "__main__":
    sys.exit(main())
