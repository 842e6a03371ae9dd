"""Prints how many cases of a Meson test run passed, failed and were skipped."""

import sys
from xml.etree import ElementTree

cases = list(ElementTree.parse(f"{sys.argv[1]}/meson-logs/testlog.junit.xml").iter("testcase"))
failed = sum(case.find("failure") is not None or case.find("error") is not None for case in cases)
skipped = sum(case.find("skipped") is not None for case in cases)
print(len(cases) - failed - skipped, failed, skipped)
