"""A compiler that accepts C++20 but lacks a part of its library gets the Python fallback."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="the compiler is wrapped in a shell script")
def test_a_missing_feature_leaves_the_kernel_out(program, tmp_path):
    # The library declares it under its own name, and the code then asks for another.
    (header := tmp_path / "hide.hpp").write_text(
        "#if __cplusplus > 201703L\n#include <algorithm>\n#include <atomic>\n#include <bit>\n"
        "#include <vector>\n#define atomic_ref no_such_feature\n#endif\n"
    )
    (compiler := tmp_path / "c++").write_text(
        f'#!/bin/sh\nexec {program("g++")} -include {header} "$@"\n'
    )
    compiler.chmod(0o755)
    options = f"-DCMAKE_CXX_COMPILER={compiler}", f"-DPython_EXECUTABLE={sys.executable}"
    command = [program("cmake"), "-S", Path(__file__).parents[1], "-B", tmp_path / "build"]
    done = subprocess.run([*command, *options], capture_output=True, text=True, check=True)
    assert "SATRANJ_HAS_CXX20_LIBRARY - Failed" in done.stdout
    assert "Search will run in Python" in " ".join(done.stderr.split())
