"""Runs `refit()` in each named module of this package, or in all of them."""

import argparse
import importlib
import pkgutil

import benchmarks.fit

modules = {
    each.name: importlib.import_module(f"benchmarks.fit.{each.name}")
    for each in pkgutil.iter_modules(benchmarks.fit.__path__)
    if each.name != "__main__"
}
known = [name for name, module in modules.items() if hasattr(module, "refit")]
parser = argparse.ArgumentParser(prog="python -m benchmarks.fit", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
names = parser.parse_args().names or known
if unknown := set(names) - set(known):
    parser.error(f"no fit is named {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
for name in names:
    print(f"Fitting {name}")
    modules[name].refit()
