"""Simulated typing, and a writer of it for each log format.

A typing is a list of Press. The writers follow the formats' descriptions, and share no code with
the readers.
"""

import csv
import io
import json
from dataclasses import dataclass
from random import Random
from xml.sax.saxutils import escape, quoteattr

ENGLISH = "we type some words here it goes on and on don't well-known".split()
FOREIGN = "été naïve über año καλή μέρα привет мир ёж".split()
ENDS = [". ", "! ", "? ", ".\n", '." ', ", "]
NAMES = {" ": "Space", "\n": "Enter", ".": "Period", ",": "Comma", "'": "Quote", '"': "Quote", "-": "Minus"}
NAMES.update({"!": "Digit1", "?": "Slash"})
KEY_CODES = {"Space": 32, "Enter": 13, "Period": 190, "Comma": 188, "Quote": 222, "Minus": 189, "Digit1": 49}
KEY_CODES.update({"Slash": 191, "Backspace": 8, "ShiftLeft": 16, "ArrowLeft": 37, "End": 35})
VIRTUAL = {"Backspace": "BACK", "ShiftLeft": "LSHIFT", "Enter": "RETURN", "ArrowLeft": "LEFT", "Dead": "OEM_6"}
VIRTUAL.update({"Space": "SPACE", "End": "END"})


@dataclass
class Press:
    down: int
    up: int
    code: str  # the physical key, as browsers name it
    text: str
    shifted: bool
    caret: int  # before it
    length: int
    removed: str = ""

    @property
    def name(self):
        if self.text not in ("", "\n"):
            return self.text
        return "Shift" if self.code == "ShiftLeft" else self.code

    @property
    def after(self):
        moved = {"ArrowLeft": self.caret - 1, "End": self.length}
        return moved.get(self.code, self.caret + len(self.text) - len(self.removed))

    @property
    def virtual(self):
        return VIRTUAL.get(self.code, self.code[-1] if self.code.startswith("Key") else "OEM_1")


class Typist:
    def __init__(self, seed, uses_shift):
        self.random, self.uses_shift = Random(seed), uses_shift
        self.presses, self.text, self.caret, self.now = [], "", 0, 1000

    def press(self, code, text="", shifted=False):
        self.now += 90 + round(self.random.lognormvariate(4.5, 1))
        removed = self.text[self.caret - 1] if code == "Backspace" else ""
        up = self.now + self.random.randint(30, 85)
        press = Press(self.now, up, code, text, shifted, self.caret, len(self.text), removed)
        self.text = self.text[: self.caret - len(removed)] + text + self.text[self.caret :]
        self.caret = press.after
        self.presses.append(press)

    def type(self, text):
        for character in text:
            shifted = self.uses_shift and (character.isupper() or character in '!?"')
            if self.uses_shift and character in "éïñ":
                self.press("Dead")
            if shifted:
                self.press("ShiftLeft")
            code = NAMES.get(character, "Key" + (character.upper() if character.isascii() else "Z"))
            self.press(code, character, shifted)
            if shifted:
                self.presses[-2].up = self.presses[-1].down + 20


def simulate_typing(seed, words=ENGLISH + FOREIGN, uses_shift=True, revises=False, n_sentences=5, ends=ENDS):
    """The presses and the final text. Without Shift, as some loggers leave it out."""
    typist = Typist(seed, uses_shift)
    random = typist.random
    for _ in range(n_sentences):
        for place in range(random.randint(2, 6)):
            word = random.choice(words)
            typist.type(" " * (place > 0) + (word.capitalize() if place == 0 else word))
            if random.random() < 0.2:
                typist.type("x")
                typist.press("Backspace")
            if revises and random.random() < 0.3:
                typist.press("ArrowLeft")
                typist.type("yz")
                typist.press("Backspace")
                typist.press("End")
        typist.type(random.choice(ends))
    return typist.presses, typist.text


def to_csv(header, rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows([header, *rows])
    return text.getvalue()


def entries(pairs):
    return "".join(f"<entry><key>{key}</key><value>{value}</value></entry>" for key, value in pairs.items())


def idfx_event(kind, start, end, fields):
    times = f"<startTime>{start}</startTime><endTime>{end}</endTime>"
    return f'<event type="{kind}"><part type="winlog">{times}{fields}</part></event>\n'


def idfx_key(press, end, position, length, held="", name=None):
    value = "&#x8;" if press.code == "Backspace" else escape(press.text)
    fields = f"<key>VK_{name or press.virtual}</key><value>{value}</value><keyboardstate>{held}</keyboardstate>"
    place = f"<position>{position}</position><documentLength>{length}</documentLength>"
    return idfx_event("keyboard", press.down, end, f'{fields}</part><part type="wordlog">{place}<replay>True</replay>')


def idfx_file(meta, events, session=None):
    header = f"<meta>{entries(meta)}</meta><session>{entries(session or {'Participant': 'P1'})}</session>"
    return f'<?xml version="1.0" encoding="utf-8"?>\n<log>{header}\n{"".join(events)}</log>\n'


def grown(press):
    return press.length + len(press.text) - len(press.removed)


def inputlog(presses):
    held = "<key>VK_LSHIFT</key>"
    keys = (idfx_key(p, p.up, p.caret, p.length + 1, held * p.shifted) for p in presses)
    return idfx_file({"__LogProgramVersion": "9.7.0.1"}, keys)


def scriptlog(presses):
    keys = (idfx_key(p, p.down + 5, p.caret, p.length + 1) for p in presses)
    return idfx_file({"__LogProgramVersion": "SCR_194"}, keys)


def web_keys(presses, has_release):
    for p in presses:
        name = "SHIFT" if p.code == "ShiftLeft" else None
        if has_release(p):
            yield idfx_key(p, p.up, p.after, grown(p), name=name)
        else:
            yield idfx_key(p, 0, p.caret, p.length, name=name)


def copy_task(presses):
    definition = '<copytask><task title="Free"><target>x</target></task></copytask>'
    focus = idfx_event("focus", 0, 0, "<title>Free</title>")
    return idfx_file({"__copytask": definition}, [focus, *web_keys(presses, lambda p: p.down % 5)])


def flex_idfx(presses):
    keys = (idfx_key(p, p.down, p.after, grown(p)) for p in presses)
    return idfx_file({"__LogProgramVersion": "7.0.0.2", "__GUID": "0"}, keys)


def analysis_fields(p):
    output = p.text if p.text.strip() else p.virtual
    return dict(type="keyboard", output=output, startTime=p.down, endTime=p.up, actionTime=p.up - p.down) | dict(
        position=p.caret, doclength=p.length + 1
    )


def analysis_csv(presses):
    header = [f"event_{name}__E_" for name in analysis_fields(presses[0])] + ["sessionID_Participant__S_"]
    rows = ([*analysis_fields(p).values(), "P1"] for p in presses)
    return to_csv(header, rows, delimiter=";", quoting=csv.QUOTE_ALL, lineterminator="\r\n")


def analysis_xml(presses):
    fields = ("".join(f"<{k}>{escape(str(v))}</{k}>" for k, v in analysis_fields(p).items()) for p in presses)
    events = "".join(f"<event>{text}</event>\n" for text in fields)
    header = '<meta/><sessionIdentification><entry name="Participant" value="P1"/></sessionIdentification>'
    return f"<session>{header}\n{events}</session>\n"


def web_row(p):
    activity = "Input" if p.text else "Remove/Cut" if p.removed else "Nonproduction"
    return ["Space" if p.text == " " else p.name, p.after, p.text or p.removed or "NoChange", activity]


def kaggle(presses):
    header = "id event_id down_time up_time down_event cursor_position text_change activity word_count".split()
    # Its Shift never has a release.
    ups = [p.down if p.code == "ShiftLeft" else p.up for p in presses]
    return to_csv(header, (["e1", i, p.down, ups[i], *web_row(p), 0] for i, p in enumerate(presses)))


def klicke(presses):
    header = "DownEventID DownTime UpTime DownEvent CursorPosition TextChange Activity".split()
    return to_csv(header, ([i, p.down, p.up, *web_row(p)] for i, p in enumerate(presses)))


def flex_csv(presses):
    header = "EventID EventTime Output CursorPosition TextChange Activity".split()
    return "\ufeff" + to_csv(header, ([i, p.down, *web_row(p)] for i, p in enumerate(presses)))


def downs_and_ups(presses):
    return sorted([(p.down, "down", p) for p in presses] + [(p.up, "up", p) for p in presses], key=lambda e: e[0])


def browser_events(presses, input_first=False):
    caret = 0
    for time, kind, p in downs_and_ups(presses):
        edit = "insertLineBreak" if p.text == "\n" else "insertText" if p.text else "deleteContentBackward"
        edits = [(time + 0.5, "input", p.text.strip("\n"), edit, False, p.after)] * bool(p.text or p.removed)
        if kind == "up":
            yield time, kind, p.name, p.code, False, caret
        elif input_first:
            yield from [*edits, (time, kind, p.name, p.code, p.shifted, p.after if edits else p.caret)]
        else:
            yield from [(time, kind, p.name, p.code, p.shifted, p.caret), *edits]
        caret = p.after if kind == "down" else caret


def keylog_csv(presses, input_first=False):
    header = "time type key key_code alt_key ctrl_key meta_key shift_key is_repeat range_start range_end".split()
    events = browser_events(presses, input_first)
    return to_csv(header, ([*e[:4], *3 * ["false"], str(e[4]).lower(), "false", e[5], e[5]] for e in events))


def keylog_safari(presses):
    return keylog_csv(presses, input_first=True)


def keylog_json(presses):
    objects = []
    for time, kind, key, code, shifted, caret in browser_events(presses):
        fields = {"time": time, "range_start": caret, "range_end": caret, **({"shift_key": True} if shifted else {})}
        if kind != "input":
            objects.append({**fields, "type": kind, "key": key, "key_code": code})
        elif code == "insertText":
            objects.append({**fields, "type": "insert", "text": key})
    return "[" + ",\n".join(map(json.dumps, objects)) + "]\n"


def key_code(p):
    return KEY_CODES.get(p.code) or ord(p.code[-1])


def aalto(presses, has_letters=True):
    lines = ["PARTICIPANT_ID TEST_SECTION_ID SENTENCE KEYSTROKE_ID PRESS_TIME RELEASE_TIME LETTER KEYCODE".split()]
    # The rows are not in order of the presses.
    for i, p in enumerate(sorted(presses, key=lambda p: p.up)):
        letter = {"Backspace": "BKSP", "ShiftLeft": "SHIFT", "Enter": "ENTER"}.get(p.code, p.text * has_letters)
        lines.append([1, 7, '"A quote', i, 1471934383592 + p.down, 1471934383592 + p.up, letter, key_code(p)])
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)


def aalto_without_letters(presses):
    return aalto(presses, has_letters=False)


def translog(presses):
    def key(p):
        if p.removed:
            return f'Cursor="{p.after}" Text={quoteattr(p.removed)} Block="1" Type="delete" Value="[Back]"'
        if p.text == "\n":
            return f'Cursor="{p.caret}" Type="return" Value="[Return]"'
        if p.text:
            return f'Cursor="{p.caret}" Type="insert" Value={quoteattr(p.text)}'
        return f'Cursor="{p.caret}" Type="navi" Value="[{p.code.replace("Arrow", "")}]"'

    keys = "".join(f'<Key Time="{p.down}" {key(p)} />\n' for p in presses)
    return f"<LogFile><VersionString>2</VersionString><Subject>P1</Subject><Events>\n{keys}</Events></LogFile>\n"


def observer_line(event, time, wrapped=True, **fields):
    client = {"source": "org.mitros.writing_analytics", "event": event, "ts": 1.7e12 + time, "doc_id": "doc", **fields}
    whole = {"client": client, "server": {"time": 1.7e9}, "metadata": {"auth": {"user_id": "P1"}}}
    return json.dumps(whole if wrapped else client) + "\n"


def observer(presses, wrapped=True):
    """Edits come in batches, in which neighbouring ones are merged."""
    lines, batch = [], []
    for time, kind, p in downs_and_ups(presses):
        stroke = {"type": "key" + kind, "key": p.name, "code": p.code, "shiftKey": p.shifted, "timeStamp": time}
        lines.append(observer_line("keystroke", time + time % 3, wrapped, keystroke=stroke))
        if kind == "down" and p.text:
            lines.append(observer_line("keystroke", time, wrapped, keystroke={**stroke, "type": "keypress"}))
            if batch and batch[-1].get("ibi", -9) + len(batch[-1].get("s", "")) == p.caret + 1:
                batch[-1]["s"] += p.text
            else:
                batch.append({"ty": "is", "ibi": p.caret + 1, "s": p.text})
        elif kind == "down" and p.removed:
            batch.append({"ty": "ds", "si": p.caret, "ei": p.caret})
        if batch and (time % 4 == 0 or p is presses[-1]):
            bundles = [{"commands": [{"ty": "mlti", "mts": batch}, {"ty": "as"}]}]
            lines.append(observer_line("google_docs_save", time, wrapped, bundles=bundles))
            batch = []
    return "".join(lines)


def observer_bare(presses):
    return observer(presses, wrapped=False)


def mapped_rows(presses):
    rows = (["P1", 1638304967319 + t, "Key" + kind.title(), p.code, p.name] for t, kind, p in downs_and_ups(presses))
    return to_csv(["participant", "timestamp", "eventType", "code", "key"], rows)


def mapped_seconds(presses):
    rows = ([f"{p.down / 1000:.3f}".replace(".", ","), f"{p.up / 1000:.3f}".replace(".", ","), p.name] for p in presses)
    return "Study 1\n\n" + to_csv(["Press", "Release", "Key"], rows, delimiter=";")


def mapped_codes(presses):
    rows = ([1000 * t, key_code(p), "pressed" if kind == "down" else "released"] for t, kind, p in downs_and_ups(presses))
    return to_csv(["time", "keyCode", "action"], rows, delimiter="\t")


def mapped_clock(presses):
    def clock(ms):
        return f"2024-02-29 {ms // 3600000:02}:{ms // 60000 % 60:02}:{ms % 60000 / 1000:06.3f}"

    return to_csv(["timestamp", "char", "hold"], ([clock(p.down), p.name, p.up - p.down] for p in presses))


WITH_CARET = [inputlog, copy_task, flex_idfx, analysis_csv, analysis_xml, kaggle, klicke, flex_csv]
WITH_CARET += [keylog_csv, keylog_safari, keylog_json, observer, observer_bare]
WITHOUT_SHIFT = [scriptlog, translog]
WITHOUT_CARET = [mapped_rows, mapped_seconds, mapped_clock]
US_KEYBOARD = [aalto, aalto_without_letters, mapped_codes]
ALL = WITH_CARET + WITHOUT_SHIFT + WITHOUT_CARET + US_KEYBOARD
