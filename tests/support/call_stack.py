"""A workaround for slow calls deep in CPython's stack of frames (python/cpython#142183).

CPython keeps frames in blocks of 16 KB. It maps a block when a call needs one, and unmaps it when
that call returns. Under pytest's own frames, Django's loops run at the edge of the first block.
"""

from functools import wraps

# A frame this large gets a block of twice its size, and what it calls has the other half.
FRAME_SLOTS = 2**15


def with_large_stack(function):
    @wraps(function)
    def call(*arguments):
        __tracebackhide__ = True
        return function(*arguments)

    call.__code__ = call.__code__.replace(co_stacksize=FRAME_SLOTS)
    return call
