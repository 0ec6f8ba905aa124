"""Install each dependency at the lower bound that pyproject.toml declares for it."""

import subprocess
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
declared = [*project["dependencies"], *project["optional-dependencies"]["cluster"]]
if unbounded := [requirement for requirement in declared if ">=" not in requirement]:
    sys.exit(f"Give {', '.join(unbounded)} a lower bound in pyproject.toml.")
pins = [requirement.replace(">=", "==") for requirement in declared]
install = ["install", "--only-binary=:all:", "--no-compile", *pins, "--editable", ".[test]"]
sys.exit(subprocess.call([sys.executable, "-m", "pip", *install]))
