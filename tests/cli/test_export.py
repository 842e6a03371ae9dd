import math
import os
import resource
import signal
import struct
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
from support import (
    cli,
    holds,
    need_comma_locale,
    read_csv,
    run_tests,
    simulate,
    write_log,
    write_table,
)

FIT = ("fit", "t.csv", "--writer", "writer", "--by", "task", "--model", "text-mixture")
AWKWARD = ("=1+1", "<b>&", "../x", "Größe", 'say "a", b')


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def check_sheet_against_csv(out):
    header, *rows = openpyxl.load_workbook(f"{out}/results.xlsx")["Mixture summary"].values
    expected = read_csv(f"{out}/text-mixture/summary.csv")
    assert len(rows) == len(expected) > 0
    for row, line in zip(rows, expected):
        cells = dict(zip(header, row))
        assert cells["parameter"] == line["parameter"]
        for name in ("mean", "sd", "q2.5", "rhat", "ess_tail"):
            assert math.isclose(cells[name], float(line[name]), rel_tol=1e-14)


def test_the_workbook_holds_every_table_as_numbers():
    write_table("t.csv", simulate())
    cli(*FIT, "--out", "out")
    check_sheet_against_csv("out")
    book = openpyxl.load_workbook("out/results.xlsx")
    assert len(book.sheetnames) == 1 + len(list(Path("out").rglob("*.csv")))
    assert "sampling_wall_s" not in next(book["Mixture run"].values)


def test_files_do_not_follow_a_decimal_comma_locale():
    need_comma_locale()
    write_table("t.csv", simulate())
    cli(*FIT, "--out", "plain")
    cli(*FIT, "--out", "comma", LC_ALL="de_DE.UTF-8")
    check_sheet_against_csv("comma")
    for name in ("loo.csv", "text-mixture/summary.csv", "text-mixture/estimates.csv"):
        assert Path("comma", name).read_bytes() == Path("plain", name).read_bytes()


def test_figures_come_in_three_formats_at_one_width():
    write_table("t.csv", simulate())
    cli(*FIT, "--figures", "pdf,svg,png", "--out", "out")
    stem = "out/text-mixture/fit"
    holds(subprocess.check_output(["pdfinfo", stem + ".pdf"], text=True), "467.7")
    assert ElementTree.parse(stem + ".svg").getroot().get("width").startswith("467.7")
    assert struct.unpack(">I", Path(stem + ".png").read_bytes()[16:20]) == (1949,)
    assert struct.pack(">4sII", b"pHYs", 11811, 11811) in Path(stem + ".png").read_bytes()
    assert subprocess.run(["pngtopnm", stem + ".png"], capture_output=True).stderr == b""


def test_users_text_stays_text():
    write_table("t.csv", simulate(cells=AWKWARD, n=20))
    cli(*FIT, "--out", "out", LC_ALL="C")
    cells = {row["cell"] for row in read_csv("out/text-mixture/estimates.csv")}
    assert cells == {"'=1+1", *AWKWARD[1:]}
    column = openpyxl.load_workbook("out/results.xlsx")["Mixture estimates"]["A"][1:]
    assert {(cell.value, cell.data_type) for cell in column} == {(text, "s") for text in AWKWARD}
    holds(subprocess.check_output(["pdftotext", "out/text-mixture/fit.pdf", "-"], text=True), *AWKWARD)


def test_a_rerun_replaces_only_its_own_unchanged_files():
    write_log("a.idfx", "p1", "Some text")
    cli("import", "a.idfx", "--out", "out")
    cli("import", "a.idfx", "--out", "out")
    Path("out/sessions.csv").write_text("edited by hand")
    Path("other").mkdir()
    Path("other/results.xlsx").write_text("another program's")
    write_log("a.idfx", "p1", "Other words")
    for folder, name in [("out", "sessions.csv"), ("other", "results.xlsx")]:
        before = contents(folder)
        holds(cli("import", "a.idfx", "--out", folder, status=1), f"“{name}”", "--overwrite")
        assert contents(folder) == before
        cli("import", "a.idfx", "--out", folder, "--overwrite")
        assert read_csv(f"{folder}/sessions.csv")[0]["text_length"] == "11"


def test_a_full_disk_leaves_no_half_file():
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    write_table("t.csv", simulate())
    command = [os.environ["INTERKEY_CLI"], *FIT, "--figures", "svg", "--out", "out"]
    subprocess.run(command, check=True, capture_output=True)
    before = contents("out")
    for size in (100, 4000, 100000):
        done = subprocess.run([*command, "--seed", "2"], preexec_fn=limit_file_size, capture_output=True)
        assert done.returncode == 1, done
        assert contents("out") == before


def test_a_rerun_keeps_files_private_and_lists_those_it_leaves():
    write_table("t.csv", simulate())
    cli(*FIT, "--out", "out")
    os.chmod("out/report.txt", 0o600)
    holds(cli(*FIT, "--no-loo", "--out", "out"), "earlier run: “loo.csv”")
    assert os.stat("out/report.txt").st_mode & 0o777 == 0o600


def test_a_folder_that_cannot_be_made_is_reported():
    write_table("t.csv", simulate())
    holds(cli(*FIT, "--out", "t.csv/inside", status=1), "Choose another folder")


def test_large_tables_enter_the_workbook_on_request():
    write_table("t.csv", [[i] for i in range(100001)], ["iki"])
    for options, n_sheets in [((), 1), (("--large-sheets",), 2)]:
        cli("import", "t.csv", "--out", "out", *options)
        assert len(openpyxl.load_workbook("out/results.xlsx", read_only=True).sheetnames) == n_sheets


run_tests(globals())
