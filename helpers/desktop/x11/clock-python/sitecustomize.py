"""Python loads this when Seer stops an app's clock.

Under libfaketime 0.9.10, the system call behind time.sleep since Python 3.11 fails. The one before it works.
"""
import os
import select
import sys
import time


def sleep(seconds, wait=select.select):
    wait([], [], [], seconds)


if sys.version_info >= (3, 11):
    # Like what it replaces, it does not become a method when a class holds it.
    time.sleep = staticmethod(sleep)

# This module hides any other of its name, so that one is loaded in its place.
sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
this = sys.modules.pop(__name__)
try:
    import sitecustomize
except ModuleNotFoundError as error:
    if error.name != __name__:
        raise
    sys.modules[__name__] = this
