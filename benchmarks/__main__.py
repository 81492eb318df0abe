"""Run the benchmarks that are named, or all of them."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    advice,
    analysis,
    balance,
    bots,
    console,
    crowd,
    growth,
    league,
    moves,
    pairing,
    repairs,
    replay,
    scale,
    scribes,
    sizes,
    stages,
    stalls,
    streams,
    taps,
)
from tablescribe.service.runtime.server import tune_process

BENCHMARKS = {
    "scribes": scribes,
    "console": console,
    "taps": taps,
    "moves": moves,
    "replay": replay,
    "sizes": sizes,
    "stages": stages,
    "crowd": crowd,
    "stalls": stalls,
    "streams": streams,
    "growth": growth,
    "scale": scale,
    "league": league,
    "pairing": pairing,
    "balance": balance,
    "bots": bots,
    "repairs": repairs,
    "analysis": analysis,
    "advice": advice,
}

tune_process()
for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"there is no benchmark '{name}'; there are: {', '.join(BENCHMARKS)}")
    print(f"{name}: {BENCHMARKS[name].__doc__}")
    # Beside the checkout, since a temporary folder may be in memory, where a sync is free.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        for line in BENCHMARKS[name].run(Path(folder)):
            print(f"  {line}", flush=True)
