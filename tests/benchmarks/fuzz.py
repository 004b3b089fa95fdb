"""The mutation test at length. Usage: python tests/benchmarks/fuzz.py FIRST_SEED COUNT"""

import os
import sys
import tempfile
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from loading.test_mutations import check, damaged

first, count = map(int, sys.argv[1:])
failures = 0
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for seed in range(first, first + count):
        try:
            check(damaged(seed))
        except Exception:
            failures += 1
            print(f"seed {seed}:", traceback.format_exc(limit=-2), flush=True)
print(f"{count} damaged boards, {failures} failures")
sys.exit(bool(failures))
