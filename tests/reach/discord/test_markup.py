"""Whatever the words, each message fits, and none is lost."""

import re

from hypothesis import given
from hypothesis import strategies as st

from campaigns.chronicle.markdown.rendering import render_markdown
from campaigns.notify.discord.html_lines import lines_of
from campaigns.notify.discord.markup import BOLD, ITALIC, Span, as_messages, username

runs = st.tuples(st.text("a:*@ 1.🎲\\", min_size=1, max_size=4), st.integers(1, 900))
spans = st.builds(Span, runs.map(lambda run: run[0] * run[1]), st.sampled_from(("", BOLD, ITALIC)))


@given(st.lists(st.lists(spans, max_size=4), max_size=3), st.booleans())
def test_messages_fit_and_keep_every_character(lines, struck):
    messages = as_messages(lines, struck=struck)
    assert all(0 < len(each.encode("utf-16-le")) <= 4000 for each in messages)
    shown = re.sub(r"\\(.)|[*~\s\u200b]", lambda found: found[1] or "", "".join(messages))
    assert shown == "".join(text for line in lines for text, _ in line).replace(" ", "")


def test_a_name_is_always_one_that_discord_takes():
    names = ("```", "Here", "dis\u200bcord", "🎲" * 60)
    assert list(map(username, names)) == ["Someone", "He·re", "dis cord", f"{'🎲' * 39}…"]


def test_a_task_is_written_with_its_box_in_place_of_a_bullet():
    html = render_markdown("- [x] Ink\n- [ ] Paper\n- Wax", str)
    assert as_messages(lines_of(html)) == ["☑ Ink\n☐ Paper\n• Wax"]
