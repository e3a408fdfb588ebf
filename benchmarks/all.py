"""Every speed benchmark, as Markdown. Run it on an idle machine: python benchmarks/all.py"""

import subprocess
import sys
from pathlib import Path

SCRIPTS = [
    "configs.py",
    "interfaces.py",
    "growth.py",
    "adarte.py",
    "phrases.py",
    "kernel_speed.py",
    "transformer_speed.py",
    "natural_logic_speed.py sick:test rte3:test",
    "checking_speed.py",
    "graph_speed.py",
    "classifying_speed.py",
    "readers.py",
    "experiments_speed.py",
    "service_speed.py",
    "rules_speed.py",
    "service_fairness.py",
    "scaling.py",
]

if __name__ == "__main__":
    for command in SCRIPTS:
        print(f"\n## {command}\n", flush=True)
        script, *arguments = command.split()
        subprocess.run([sys.executable, Path(__file__).with_name(script), *arguments], check=True)
