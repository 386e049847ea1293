import platform
import sys
from importlib import import_module

BENCHMARKS = [
    "standup",
    "robustness",
    "engines",
    "bodies",
    "peers",
    "nodes",
    "speed",
    "scale",
    "latency",
    "sweep",
    "report",
    "dmp",
    "search",
    "pick_place",
    "hierarchies",
    "courier",
    "faults",
    "healthy",
    "monitor",
]

print(f"Python {platform.python_version()} on {platform.machine()}")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n## {name}\n", flush=True)
    import_module(f"bench.{name}").main()
