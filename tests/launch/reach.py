"""Prints, as JSON, whether each attempt in the first argument succeeds. An attempt is [verb, target]."""
import json
import os
import socket
import sys


def connect(family, address):
    with socket.socket(family) as client:
        client.connect(address)
    return True


def write(path):
    with open(path, "a") as file:
        return file.write("changed")


VERBS = {
    "read": lambda path: open(os.path.expanduser(path)).read(),
    "write": lambda path: write(os.path.expanduser(path)),
    "socket": lambda path: connect(socket.AF_UNIX, path),
    "port": lambda port: connect(socket.AF_INET, ("127.0.0.1", port)),
    "variable": os.environ.get,
    "process": lambda pid: os.kill(pid, 0) is None,
}


def succeeds(verb, target):
    try:
        return bool(VERBS[verb](target))
    except OSError:
        return False


print(json.dumps([name for name, attempt in json.loads(sys.argv[1]).items() if succeeds(*attempt)]))
sys.exit(134)
