"""`hrl report`: any bag, its tables, its verdict, and its page in a browser."""

import csv
import re
import shutil

import numpy as np
import pytest
from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer
from support import browse, hrl, trials_of

from hrl_control import read_tables
from hrl_control.bags.decoding import typestore
from hrl_control.reports.source import Source
from hrl_control.reports.story import Story
from hrl_control.reports.summary import summarise
from hrl_control.reports.verdict import verdict

EPOCH = 1_700_000_000 * 10**9
MARKUP = "</script><img src=x onerror=alert(1)>"


def rewrite(bag, out, storage="MCAP", mode="NONE", edit=lambda topic, data: data, part=slice(None)):
    """Copy a bag as another recorder would have written it, by a wall clock that runs faster."""
    writer = Writer(out, version=9, storage_plugin=StoragePlugin[storage])
    if mode != "NONE":
        writer.set_compression(CompressionMode[mode], CompressionFormat.ZSTD)
    with AnyReader([bag]) as reader, writer:
        new = {
            each.topic: writer.add_connection(each.topic, each.msgtype, typestore=typestore())
            for each in reader.connections
        }
        for number, (each, _, data) in list(enumerate(reader.messages()))[part]:
            if data := edit(each.topic, bytes(data)):
                writer.write(new[each.topic], EPOCH + 1000 * number, data)
    return out


def edited(kind, change):
    """Return an edit that changes the messages of one type in place."""

    def edit(topic, data):
        if not topic.endswith(kind[0]):
            return data
        change(message := typestore().deserialize_cdr(data, kind[1]))
        return bytes(typestore().serialize_cdr(message, kind[1]))

    return edit


def test_the_tables_of_a_bag_agree_with_the_run(recorded):
    tables, trials = read_tables(recorded / "bag"), trials_of(recorded)
    for row, stored in zip(tables["trials"], trials, strict=True):
        assert (row["subgoals"], row["ending"]) == (stored["subgoals"], stored["ending"])
        assert row["robot_seconds"] == pytest.approx(float(stored["robot_seconds"]))
    chosen = [str(row["index"]) for row in tables["subgoals"] if row["phase"] == "pursue"]
    assert chosen == " ".join(trial["subgoals"] for trial in trials).split()
    hip = {round(r["time"], 2): r["position"] for r in tables["joints"] if r["joint"] == "hip"}
    assert all(row["state/hip"] == hip[round(row["time"], 2)] for row in tables["outcomes"])


@pytest.mark.parametrize("storage", ["MCAP", "SQLITE3"])
@pytest.mark.parametrize("mode", ["NONE", "FILE", "MESSAGE"])
def test_any_storage_split_or_compressed_gives_the_same_tables(recorded, tmp_path, storage, mode):
    (bag := tmp_path / "bag").mkdir()
    for number, part in [(2, slice(1500)), (10, slice(1500, None))]:
        out = rewrite(recorded / "bag", tmp_path / f"part_{number}", storage, mode, part=part)
        shutil.move(next(out.glob("part*")), bag)
    names = "trials", "joints", "outcomes"
    assert read_tables(bag, *names) == read_tables(recorded / "bag", *names)


@pytest.mark.parametrize("storage", [None, "SQLITE3"])
def test_a_truncated_bag_gives_what_it_holds_and_says_so(recorded, tmp_path, capsys, storage):
    bag = tmp_path / "bag"
    rewrite(recorded / "bag", bag, storage) if storage else shutil.copytree(recorded / "bag", bag)
    (bag / "metadata.yaml").unlink()
    (file,) = bag.iterdir()
    file.write_bytes(file.read_bytes()[: int(0.7 * file.stat().st_size)])
    part, whole = (read_tables(each, "joints")["joints"] for each in (bag, recorded))
    assert 0 < len(part) < len(whole)
    assert part == whole[: len(part)]
    assert hrl("report", bag, "--out", tmp_path / "a.html") == 0
    assert "cut off after" in capsys.readouterr().out


def test_a_long_recording_is_thinned_to_its_budget(recorded):
    sizes = [len(summarise(Source(recorded), n)["motion"]["time"]["data"]) for n in (4000, 10**6)]
    assert sizes[1] / 16 < sizes[0] < sizes[1] / 4


def test_text_stays_text_in_the_page_and_in_a_spreadsheet(recorded, tmp_path):
    def spoil(message):
        message.status[0].values[0].value = f"={MARKUP}"

    kind = "hrl/parameters", "diagnostic_msgs/msg/DiagnosticArray"
    bag = rewrite(recorded / "bag", tmp_path / "bag", edit=edited(kind, spoil))
    assert hrl("report", bag, "--out", tmp_path / "a.html", "--csv", tmp_path / "csv") == 0
    rows = list(csv.DictReader((tmp_path / "csv" / "parameters.csv").read_text().splitlines()))
    assert rows[0]["value"] == f"'={MARKUP}"
    images, text = browse(tmp_path / "a.html", "return [document.images.length, details.innerText]")
    assert (images, MARKUP in text) == (0, True)


def test_the_page_overlays_runs_and_shows_the_chosen_trial(recorded, trained, tmp_path):
    assert hrl("report", recorded, trained, "--out", tmp_path / "a.html") == 0
    script = """
        const texts = (query) => [...document.querySelectorAll(query)].map((x) => x.textContent);
        const [trial, , time] = document.querySelectorAll("#trial input");
        trial.value = 2; trial.dispatchEvent(new Event("change"));
        const slider = document.querySelector("[aria-label=time]"), poses = [];
        for (const at of [slider.min, +slider.min + 40]) {
            slider.value = at; slider.oninput();
            poses.push([...document.querySelectorAll("#robot path")].pop().getAttribute("d"));
        }
        const chosen = texts("#trial .card:nth-child(3) .mark text");
        const shown = {verdicts: texts("h1"), poses, chosen};
        chooser.selectedIndex = 1; chooser.onchange();
        return {...shown, cards: texts("h3"), hip: [...runs[0].motion["position/hip"]]};
    """
    shown = browse(tmp_path / "a.html", script)
    assert re.match(r"It did not learn: no sub-goal .* \d+% of the standing", shown["verdicts"][0])
    assert shown["verdicts"][1].startswith("It learned")
    assert shown["chosen"] == trials_of(recorded)[1]["subgoals"].split()
    assert "" != shown["poses"][0] != shown["poses"][1]
    assert "The planner's values at the end" in shown["cards"]
    hip = [row["position"] for row in read_tables(recorded)["joints"] if row["joint"] == "hip"]
    assert shown["hip"] == pytest.approx(hip, abs=1e-4)


def test_a_bag_of_joint_states_alone_shows_them(recorded, tmp_path, capsys):
    def only_joints(topic, data):
        return data * topic.endswith("joint_states")

    bag = rewrite(recorded / "bag", tmp_path / "bag", "SQLITE3", edit=only_joints)
    assert hrl("report", bag, "--out", tmp_path / "a.html") == 0
    assert "no learning run, but 2 joints" in capsys.readouterr().out
    script = 'return [...document.querySelectorAll("h3")].map((x) => x.textContent)'
    assert browse(tmp_path / "a.html", script) == ["hip", "knee", "Between joint states"]


@pytest.mark.parametrize(
    ("successes", "reached", "expected"),
    [
        ([0] * 30, 0, "never reached a sub-goal"),
        ([0] * 30, 2, "above 42% of the way"),
        ([0] * 27 + [1] * 3, 2, "not yet learned: 3 of 30"),
        ([0] * 5 + [1] * 25, 2, "came in trial 15, after 30 s"),
        ([1] * 25 + [0] * 20, 2, "got worse: 100% succeeded by trial 25. In trial 24, a.b became"),
    ],
)
def test_the_verdict_names_what_happened(successes, reached, expected):
    story = Story()
    for trial, success in enumerate(successes, 1):
        row = {"trial": trial, "success": success, "robot_seconds": 2 * trial, "reached": reached}
        story.add("trials", row | {"ending": "failure", "progress": 0.42, "subgoals": "1"})
    story.changes.append({"trial": 24, "node": "a", "name": "b", "value": 9})
    assert expected in " ".join(verdict(story))


@pytest.mark.parametrize("content", [None, b"", np.random.default_rng(0).bytes(999)])
@pytest.mark.parametrize("name", ["a.mcap", "a.db3", "a.mcap.zstd", "a.txt"])
def test_what_is_no_bag_is_refused_by_name(tmp_path, capsys, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    assert hrl("report", tmp_path / name, "--out", tmp_path / "a.html") == 2
    assert name in capsys.readouterr().err
    assert not (tmp_path / "a.html").exists()
