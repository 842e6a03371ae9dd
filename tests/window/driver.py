"""Drives the real window by accessible names. Run under tests/window/headless."""

import os
import subprocess
import sys
import time
from pathlib import Path


import pyatspi
from gi.repository import GLib

PATIENCE_S = int(os.environ.get("INTERKEY_PATIENCE", 120))


def wait_for(probe, what):
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        try:
            found = probe()
        except GLib.Error:  # a widget went away while it was being asked
            found = None
        if found:
            return found
        time.sleep(0.05)
    raise AssertionError(f"never saw {what}")


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True).stdout.split()


def walk(node):
    yield node
    if node.getRoleName() == "tree table":
        return
    for child in node:
        if child is not None and child.getState().contains(pyatspi.STATE_VISIBLE):
            yield from walk(child)


def is_on_screen(node):
    """GTK 4.8 keeps hidden stack pages in the tree, but gives them no extent."""
    return node.queryComponent().getExtents(pyatspi.WINDOW_COORDS).width > 0


class Window:
    def __init__(self, *arguments, **environment):
        self.process = subprocess.Popen(
            [os.environ["INTERKEY"], *map(str, arguments)],
            env={
                **os.environ,
                "G_DEBUG": "fatal-warnings",
                "XDG_STATE_HOME": os.path.abspath("state"),
                **environment,
            },
        )
        self.application = wait_for(self.find_application, "the application")
        self.id = self.find_toplevel("^Interkey$")
        xdotool("windowmove", self.id, 0, 0, "windowfocus", self.id)

    def __enter__(self):
        return self

    def __exit__(self, kind, *details):
        try:
            if kind is None:
                self.close()
        finally:
            self.process.kill()
            self.process.wait()

    def find_application(self):
        for application in pyatspi.Registry.getDesktop(0):
            if application is not None and application.get_process_id() == self.process.pid:
                return application
        return None

    def find_toplevel(self, title):
        return wait_for(lambda: xdotool("search", "--onlyvisible", "--name", title), title)[-1]

    def look(self, text, role=None):
        """The first control whose name holds the text, or None."""
        assert self.process.poll() is None, f"the program ended with {self.process.returncode}"
        for node in walk(self.application):
            if text in node.name and role in (None, node.getRoleName()):
                return node
        return None

    def find(self, text, role=None):
        return wait_for(lambda: self.look(text, role), f"“{text}”")

    def press(self, label, within=None):
        def enabled_button():
            for node in walk(within or self.application):
                if node.name == label and node.getRoleName() == "label":
                    button = node.parent
                    if "button" in button.getRoleName() and is_on_screen(button):
                        if button.getState().contains(pyatspi.STATE_SENSITIVE):
                            return button
            return None

        wait_for(enabled_button, f"the button “{label}”").queryAction().doAction(0)

    def activate(self, name):
        """Runs one of the window's actions, as its menu item would."""
        actions = self.application[0].queryAction()
        names = [actions.getName(i) for i in range(actions.nActions)]
        actions.doAction(names.index("win." + name))

    def locate(self, node):
        def settled_box():
            before = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            time.sleep(0.2)
            box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            return box if box.width > 0 and tuple(box) == tuple(before) else None

        box = wait_for(settled_box, f"“{node.name}” on the screen")
        return box.x + box.width // 2, box.y + box.height // 2

    def click(self, text, role=None):
        def shown():
            named = (node for node in walk(self.application) if text in node.name)
            return next((n for n in named if role in (None, n.getRoleName()) and is_on_screen(n)), None)

        node = wait_for(shown, f"“{text}” on the screen")
        xdotool("mousemove", "--window", self.id, *self.locate(node), "click", 1)

    def answer(self, label):
        """Presses a button of the question that is open."""
        dialog = wait_for(lambda: self.application[self.application.childCount - 1], "a question")
        self.press(label, dialog)
        wait_for(lambda: self.process.poll() is not None or dialog not in self.application, "it close")

    def select(self, title):
        """A row of the sidebar."""

        def row():
            rows = walk(self.find("Data and analyses"))
            return next((r for r in rows if r.name == title and r.getRoleName() == "list item"), None)

        xdotool("mousemove", "--window", self.id, *self.locate(wait_for(row, title)), "click", 1)
        wait_for(lambda: row().getState().contains(pyatspi.STATE_SELECTED), f"“{title}” selected")

    def add_step(self, title):
        self.open_menu("Add Step", "label")
        items = [node for node in walk(self.application) if node.getRoleName() == "menu item"]
        place = next(i for i, item in enumerate(items) if any(n.name == title for n in walk(item)))
        xdotool("key", "Home", *place * ["Down"], "Return")
        self.find_toplevel(f"^{title}$")

    def type(self, label, text):
        def entry():
            named = (node for node in walk(self.application) if label in node.name)
            return next((node for node in named if node.getRoleName() in ("text", "entry")), None)

        wait_for(entry, f"the entry “{label}”").queryEditableText().setTextContents(text)

    def list_focused(self):
        nodes = walk(self.application)
        return {node.name for node in nodes if node.getState().contains(pyatspi.STATE_FOCUSED)}

    def open_menu(self, text, role=None):
        """Clicks again if the page was still moving."""

        def opened():
            self.click(text, role)
            for _ in range(10):
                time.sleep(0.3)
                if self.look("", "menu item"):
                    return True
            return False

        wait_for(opened, f"the menu of “{text}”")

    def keys(self, *keys):
        # With no window manager, a dialog that is still closing takes the focus with it.
        time.sleep(1)
        xdotool("windowfocus", "--sync", self.id, "sleep", 0.3, "key", *keys)

    def scroll(self, notches, x=900):
        button = 5 if notches > 0 else 4
        xdotool("mousemove", x, 400, "click", "--repeat", abs(notches), "--delay", 15, button)

    def reach(self, text, role, x=1316):
        """Scrolls the page until the top of a control is in view, and returns its box.

        The pointer stays in the margin: over the scrollbar, one notch can leap past the control."""

        def box_in_view():
            node = self.find(text, role)
            self.locate(node)
            box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            if 70 < box.y < 580:
                return box
            return self.scroll(max(1, min(abs(box.y - 300) // 150, 40)) * (1 if box.y > 300 else -1), x=x)

        return wait_for(box_in_view, f"“{text}” in view")

    def expand(self, label, shows):
        """Clicks again if the form was still being made."""

        def opened():
            self.click(label, "label")
            for _ in range(10):
                time.sleep(0.3)
                if self.look(shows):
                    return True
            return False

        wait_for(opened, f"“{shows}” under “{label}”")

    def unfold(self, title):
        self.find(f"Show {title}").queryAction().doAction(0)

    def choose_path(self, title, path):
        """Answers the file chooser with this title."""
        xdotool("windowfocus", "--sync", self.find_toplevel(f"^{title}$"), "key", "ctrl+l")

        def focused_entry():
            for node in walk(self.application):
                if node.getRoleName() == "text" and node.getState().contains(pyatspi.STATE_FOCUSED):
                    return node
            return None

        wait_for(focused_entry, "the chooser’s entry").queryEditableText().setTextContents(str(path))
        time.sleep(1.5)  # the chooser looks the path up, and gives no sign when it has
        xdotool("key", "Return")

    def drop(self, *paths, until):
        source = subprocess.Popen([sys.executable, Path(__file__).with_name("drag_source.py"), *paths])
        try:
            xdotool("windowmove", self.find_toplevel("Drag source"), 0, 0)
            time.sleep(0.5)
            xdotool("mousemove", 20, 20, "mousedown", 1)
            for place in range(30, 400, 20):
                xdotool("mousemove", place, place, "sleep", 0.05)
            xdotool("sleep", 0.5, "mouseup", 1)
            self.find(until)
        finally:
            source.kill()
            source.wait()

    def screenshot(self, path):
        with open(path, "wb") as file:
            pipeline = 'xwdtopnm -quiet "$INTERKEY_SCREEN" | pnmdepth 255 | pnmcrop -quiet -black | pnmtopng -quiet'
            subprocess.run(pipeline, shell=True, stdout=file, check=True)

    def close(self):
        if self.process.poll() is None:
            self.keys("ctrl+q")

            def has_ended_or_asks():
                try:
                    return self.process.poll() is not None or self.look("Save Changes?")
                except AssertionError:
                    return True

            if wait_for(has_ended_or_asks, "the program end") is not True:
                self.answer("Discard")
        assert self.process.wait(PATIENCE_S) == 0, f"exit status {self.process.returncode}"
