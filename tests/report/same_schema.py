"""Usage: same_schema.py OLD NEW. Fails unless each report in OLD has one in NEW with all of its
members, their types, and those values that do not change from build to build."""

import json
import sys

CHANGING = {"address", "file", "line", "message", "module", "process"}


def keeps(old, new, name=None):
    if type(old) is not type(new):
        return False
    if name == "dump":
        return old.keys() <= new.keys()
    if isinstance(old, dict):
        return all(key in new and keeps(value, new[key], key) for key, value in old.items())
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(keeps, old, new))
    return name in CHANGING or (name == "offset" and isinstance(old, str)) or old == new


def read(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


reports = read(sys.argv[2])
for expected in read(sys.argv[1]):
    if not any(keeps(expected, report) for report in reports):
        sys.exit(f"nothing is like {expected}")
