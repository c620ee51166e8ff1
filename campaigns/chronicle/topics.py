"""Which open panels must be fetched again when a page changes.

A panel lists uids and topics in `data-follows`. Every panel of the Chronicle follows
"chronicle", which any change sends except typing. Typing sends only what it affects.
"""

from campaigns.chronicle.markdown.link_syntax import names_in
from campaigns.chronicle.summaries import excerpt
from campaigns.models import Page
from rules.log.recording import Recording
from rules.models import Seat

ANY_CHANGE = "chronicle"
BACKLINKS = "backlinks"
# A clue, a bond or a map may have come or gone.
FACTS = "facts"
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


def topics_since(seat: Seat, page: Page, since: int) -> set[str]:
    """The topics that a changed page affects, and its uid. The Seat must be able to see it."""
    if page.typed_at != page.revision:
        return {page.uid, ANY_CHANGE}
    topics = {page.uid}
    for stored, revision in page.topic_revisions.items():
        topic, _, only_for = stored.partition(":")
        if revision > since and only_for in ("", seat.uid):
            topics.add(topic)
    return topics


def _affected_topics(page: Page, new_text: str) -> list[str]:
    topics = []
    if names_in(page.text) != names_in(new_text):
        topics.append(BACKLINKS)
    has_new_excerpt = excerpt(page.text) != excerpt(new_text)
    if has_new_excerpt:
        topics.append("list-private" if page.private else f"list-{page.kind}")
        if page.hidden:
            topics.append("list-prep")
        if page.removed:
            topics.append("list-deleted")
    if not (page.private or page.removed or page.kind in KINDS_SHOWN_APART):
        topics += _recent_list_topics(page, has_new_excerpt=has_new_excerpt)
    return topics


def _recent_list_topics(page: Page, *, has_new_excerpt: bool) -> list[str]:
    """A save moves this page to the top, which reorders the list for whoever sees a newer one.

    A topic that depends on a confided page names its Seat, so that nobody else learns of it.
    """
    if page.hidden and not page.confidants:
        return []
    if has_new_excerpt:
        is_for_everyone, seats = True, set[str]()
    else:
        is_for_everyone, seats = _readers_of_newer_pages(page)
    if page.hidden:
        seats = {uid for uid in page.confidants if is_for_everyone or uid in seats}
    elif is_for_everyone:
        return [RECENT_LIST]
    return [f"{RECENT_LIST}:{uid}" for uid in sorted(seats)]


def _readers_of_newer_pages(page: Page) -> tuple[bool, set[str]]:
    """Whether any is public, and the uids of the Seats to which the others are confided."""
    newer = Page.objects.filter(table=page.table_id, revision__gte=page.revision, private=False)
    newer = newer.filter(removed=False).exclude(kind__in=KINDS_SHOWN_APART).exclude(pk=page.pk)
    rows = list(newer.order_by().values_list("hidden", "confidants").distinct())
    is_any_public = any(not hidden for hidden, _ in rows)
    return is_any_public, {uid for _, confidants in rows for uid in confidants}
