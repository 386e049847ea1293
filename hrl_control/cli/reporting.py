"""`hrl report`."""

import os
from argparse import Namespace

from hrl_control.core.errors import UserError, about
from hrl_control.core.outputs import check_output
from hrl_control.core.storage import write_atomically
from hrl_control.reports.html import BUDGET, page
from hrl_control.reports.source import Source
from hrl_control.reports.summary import summarise
from hrl_control.reports.tables import write_tables

MAX_RUNS = 20


def report(arguments: Namespace) -> int:
    paths, out = list(dict.fromkeys(path.resolve() for path in arguments.runs)), arguments.out
    if not (out or arguments.csv):
        raise UserError("name a page with --out, or a folder for the tables with --csv")
    if len(paths) > (1 if arguments.csv else MAX_RUNS):
        raise UserError(f"a page overlays at most {MAX_RUNS} runs, and --csv takes one")
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--out must end in .html, so that {out} is no input by mistake")
    if out:
        check_output(out, "report", paths)
    runs, common = {}, os.path.commonpath([path.parent for path in paths])
    for path in paths:
        name = str(path.relative_to(common))
        with about(path):
            if arguments.csv:
                write_tables(source := Source(path, arguments.topic), arguments.csv)
                damage = source.recording.bag.damage if source.recording else []
                print(f"The tables are in {arguments.csv}", *damage, sep="; ", end=".\n")
            if out:
                runs[name] = summarise(Source(path, arguments.topic), BUDGET // len(paths))
                print(f"{name}:", *runs[name]["verdict"])
    if out:
        write_atomically(out, page(runs))
        print(f"The report is in {out}.")
    return 0
