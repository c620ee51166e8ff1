"""Finding the `- [ ]` tasks in a text, and ticking one."""

import re
from collections import Counter
from dataclasses import dataclass
from zlib import crc32

from campaigns.chronicle.markdown.rendering import plain_text

_TASK = re.compile(r"((?:[> \t]|[-*+] |[0-9]{1,9}[.)] )++\[)[ xX](\]\s.*)")
LABEL_LENGTH = 100


@dataclass(frozen=True)
class Task:
    # It comes from the task's words, and so still finds it after someone adds a line above.
    key: str
    label: str


def tasks_in(text: str) -> dict[int, Task]:
    """By line number."""
    tasks, count = {}, Counter[int]()
    for number, line in enumerate(text.split("\n")):
        if found := _TASK.fullmatch(line):
            words = found[2][1:].strip()
            checksum = crc32(words.encode())
            count[checksum] += 1
            tasks[number] = Task(f"{checksum}-{count[checksum]}", plain_text(words)[:LABEL_LENGTH])
    return tasks


def with_task_ticked(text: str, key: str, *, done: bool) -> str | None:
    """None if the text no longer has that task."""
    lines = text.split("\n")
    for number, task in tasks_in(text).items():
        if task.key == key:
            lines[number] = _TASK.sub(r"\1x\2" if done else r"\1 \2", lines[number], count=1)
            return "\n".join(lines)
    return None
