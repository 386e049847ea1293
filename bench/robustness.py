"""Success under disturbance after the paper's 750 trials."""

import json
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from bench.tools import SEEDS, header, hrl, row


def main():
    with TemporaryDirectory() as out:
        options = "--seed", SEEDS[0], "--seeds", 10, "--trials", 750, "--perturb"
        hrl("sweep", "standup", "--out", out, *options)
        results = sorted(Path(out).glob("*/*/result.json"))
        rates = [json.loads(path.read_text())["success_rate"] for path in results]
    header("mean", "worst", "each seed, %")
    row(f"{mean(rates):.1%}", f"{min(rates):.0%}", " ".join(f"{100 * r:.0f}" for r in rates))
