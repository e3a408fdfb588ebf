"""The instructions that this CPU has. NUMBA_CPU_FEATURES overrides what is detected."""

from numba.core import codegen, config

_listed = getattr(config, "CPU_FEATURES", None)
FEATURES = frozenset(
    feature.removeprefix("+")
    for feature in (codegen.get_host_cpu_features() if _listed is None else _listed).split(",")  # type: ignore[no-untyped-call]
    if feature.startswith("+")
)
