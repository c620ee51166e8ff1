"""Which open panels must be fetched again when a page changes.

A panel lists uids and topics in `data-follows`. Every panel of the Chronicle follows
"chronicle", which any change sends except typing. Typing sends only what it affects.
"""

from campaigns.chronicle.markdown.rendering import LINK
from campaigns.chronicle.summaries import excerpt
from campaigns.models import Page
from rules.log.recording import Recording

ANY_CHANGE = "chronicle"
BACKLINKS = "backlinks"
RECENT_LIST = "list-recent"
# The front page's list of recent pages leaves these out.
KINDS_SHOWN_APART = (Page.Kind.RECAP, Page.Kind.PREMISE)


def record_typing(action: Recording, page: Page, new_text: str) -> None:
    """Call it before a save that changes nothing of the page but its text."""
    topics = dict(page.topic_revisions)
    if page.typed_at != page.revision:
        topics[ANY_CHANGE] = page.revision
    topics |= dict.fromkeys(_affected_topics(page, new_text), action.revision)
    action.touch(page, typed_at=action.revision, topic_revisions=topics)


def topics_since(page: Page, since: int) -> set[str]:
    """For a page that has changed since that revision. Its own uid is among them."""
    if page.typed_at != page.revision:
        later = {ANY_CHANGE}
    else:
        later = {topic for topic, revision in page.topic_revisions.items() if revision > since}
    return {page.uid, *later}


def _affected_topics(page: Page, new_text: str) -> list[str]:
    topics = []
    if set(LINK.findall(page.text)) != set(LINK.findall(new_text)):
        topics.append(BACKLINKS)
    has_new_excerpt = excerpt(page.text) != excerpt(new_text)
    if has_new_excerpt:
        topics.append("list-private" if page.private else f"list-{page.kind}")
        if page.hidden:
            topics.append("list-prep")
        if page.removed:
            topics.append("list-deleted")
    if _may_be_recent(page) and (has_new_excerpt or _is_overtaken(page)):
        topics.append(RECENT_LIST)
    return topics


def _may_be_recent(page: Page) -> bool:
    is_shown = page.is_public or bool(page.confidants)
    return is_shown and not page.removed and page.kind not in KINDS_SHOWN_APART


def _is_overtaken(page: Page) -> bool:
    """Whether anyone's list of recent pages may have another above it, so a save moves it up."""
    newer = Page.objects.filter(table=page.table_id, revision__gte=page.revision, private=False)
    newer = newer.exclude(hidden=True, confidants=[]).exclude(kind__in=KINDS_SHOWN_APART)
    return newer.filter(removed=False).exclude(pk=page.pk).exists()
