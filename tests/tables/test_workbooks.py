"""Workbooks from openpyxl, and ones written here tag by tag, against what was put in them."""

import json
import os
import subprocess
from datetime import date, datetime, time, timedelta
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from support import holds, run_tests


def run(*arguments, statuses=(0,)):
    done = subprocess.run([os.environ["READ_TABLE"], *arguments], capture_output=True, text=True)
    assert done.returncode in statuses and "Sanitizer" not in done.stderr, done.stderr
    assert "runtime error" not in done.stderr, done.stderr
    return done.stdout if done.returncode == 0 else done.stderr


def read(*arguments):
    reading = json.loads(run("--json", *arguments))
    return {name: column["values"] for name, column in reading["columns"].items()}, reading


def refusal(*arguments):
    return run(*arguments, statuses=(1,))


def book_of(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def pack(path, parts):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path


def xlsx_parts(rows, strings):
    link = '<Relationship Id="{0}" Type="x/{0}" Target="{1}"/>'.format
    links = link("worksheet", "../odd.xml") + link("sharedStrings", "/s.xml")
    return {
        "_rels/.rels": f"<R>{link('officeDocument', 'xl/b.xml')}</R>",
        "xl/_rels/b.xml.rels": f"<R>{links}</R>",
        "xl/b.xml": '<x:workbook><x:sheets><x:sheet name="S" r:id="worksheet"/></x:sheets>'
        "</x:workbook>",
        "odd.xml": f"<x:worksheet><x:sheetData>{rows}</x:sheetData></x:worksheet>",
        "s.xml": f"<sst>{strings}</sst>",
    }


def ods_parts(rows):
    sheet = f'<t:table t:name="S">{rows}</t:table>'
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "content.xml": f"<o:d><o:body><o:spreadsheet>{sheet}</o:spreadsheet></o:body></o:d>",
    }


def ods_row(cells, n=1):
    return f'<t:table-row t:number-rows-repeated="{n}">{cells}</t:table-row>'


XLSX = xlsx_parts(
    '<x:row><x:c t="s"><x:v>0</x:v></x:c><x:c r="C1" t="inlineStr"><x:is><x:t> </x:t></x:is></x:c>'
    '</x:row><x:row r="3"><x:c><x:v>1.1000000000000001</x:v></x:c><x:c t="s"><x:v>1</x:v></x:c>'
    "</x:row>",
    "<si><r><t>a</t></r><r><t>,b</t></r><rPh><t>no</t></rPh></si>"
    "<si><t>_x0008__x005F_x0008__xD83D__xDE00_</t></si>",
)
ODS = ods_parts(
    ods_row(
        '<t:table-cell><o:annotation><p>no</p></o:annotation><p>a<s c="2"/>b<span>c</span>d</p>'
        '</t:table-cell><t:covered-table-cell/><t:table-cell o:value-type="time" '
        'o:time-value="PT36H00M01.5S"/><t:table-cell t:number-columns-repeated="16000"/>'
    )
    + ods_row(
        '<t:table-cell o:value-type="float" o:value="1.286" t:number-columns-repeated="2">'
        '<p>1,29</p></t:table-cell><t:table-cell o:value-type="float" o:value="7"><p>007</p>'
        "</t:table-cell>",
        2,
    )
    + ods_row('<t:table-cell t:number-columns-repeated="16384"/>', 1048000)
)


def test_cells_keep_their_meaning():
    moments = [date(2024, 3, 1), datetime(2024, 3, 1, 9, 30), time(9, 30), timedelta(hours=36)]
    spelt = ["2024-03-01", "2024-03-01T09:30:00", "09:30:00", "36:00:00"]
    for is_mac in False, True:
        book = book_of(list("abcdefgh"), [*moments, True, 7, "#DIV/0!", "=F2"])
        book.active["F2"].number_format = "000"
        if is_mac:
            book.epoch = CALENDAR_MAC_1904
        book.save("t.xlsx")
        values, reading = read("t.xlsx")
        assert [column[0] for column in values.values()] == [*spelt, "TRUE", "007", "#DIV/0!", None]
        holds(reading["notes"][0], "cell H2")


def test_true_numbers_ignore_decimal_marks():
    book_of(["a", "b"], [1.286, "1,5"], [98, 2.125]).save("t.xlsx")
    for options in [], ["--decimal", ","]:
        assert read("t.xlsx", *options)[0] == {"a": [1.286, 98], "b": [1.5, 2.125]}


def test_messages_name_the_true_row():
    rows = ["Title"], [], ["w", "iki"], ["a\nb", 1], ["c", "slow"], ["d", 2], ["Total", 3]
    book_of(*rows).save("t.xlsx")
    values, reading = read("t.xlsx")
    holds(reading["columns"]["iki"]["complaint"], "in row 5")
    assert len(values["w"]) + reading["passed_over"] + 1 == len(rows)


def test_sheets_are_chosen():
    book = Workbook()
    for name in "hidden", "first", "second":
        sheet = book.create_sheet(name)
        for cell in name, *range(5000):
            sheet.append([cell])
    book["hidden"].sheet_state = "hidden"
    book.save("t.xlsx")
    values, reading = read("t.xlsx", "--rows", "3000")
    assert values == {"first": list(range(3000))} and reading["partial"]
    assert reading["sheets"] == ["first", "second", "hidden"] == run("--sheets", "t.xlsx").split()
    holds(reading["notes"][0], "“second”, “hidden”")
    assert list(read("t.xlsx", "--sheet", "hidden")[0]) == ["hidden"]
    holds(refusal("t.xlsx", "--sheet", "third"), "“third”", "“first”")


def test_sheets_become_untrimmed_text():
    assert run("--text", pack("t", XLSX)) == '"a,b",, \n\n1.1,\b_x0008_😀,\n'
    assert run("--text", pack("t", ODS)) == "a  bcd,,36:00:01.500\n" + "1.286,1.286,007\n" * 2


def test_limits_refuse():
    cell = '<t:table-cell t:number-columns-repeated="{}"><p>x<s c="{}"/></p></t:table-cell>'.format
    for row in ods_row(cell(9999, 1), 10**6), ods_row(cell(10**30, 1)), ods_row(cell(1, 10**9)):
        holds(refusal(pack("t", ods_parts(row))), "limit")
    holds(refusal(pack("t", ods_parts(" " * 101_000_000))), "times its size")


def test_other_files_are_named():
    office = b"\xd0\xcf\x11\xe0"
    for content, message in [
        (office, ".xls"),
        (office + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"%PDF-1.4", "document"),
        (b"\x7fELF\0\0", "not text"),
        (Path(pack("t", XLSX)).read_bytes()[:300], "cut short"),
        (Path(pack("t", {"[Content_Types].xml": ""})).read_bytes(), "document"),
    ]:
        Path("t").write_bytes(content)
        holds(refusal("t"), message)


def test_damage_is_read_or_refused():
    random = Random(1)
    for trial in range(120):
        parts = dict(XLSX if trial % 2 else ODS)
        name = max(random.choices(list(parts), k=2), key=lambda name: len(parts[name]))
        at = random.randrange(len(parts[name]))
        patch = random.choice(["", "0", "99999999999", "-", "Z", "<p/>"])
        parts[name] = parts[name][:at] + patch + parts[name][at + random.choice([0, 1, 9999]) :]
        assert run(pack("t", parts), statuses=(0, 1)).strip()


run_tests(globals())
