"""The lesson's offers on "Who will you play?", and its words under a card."""

from typing import Any

from django import template

from campaigns.home.campaign_list import seats_of
from campaigns.lesson import leaving
from campaigns.lesson.new_words import new_words_on
from campaigns.lesson.script import script
from campaigns.lesson.starting import lesson_of

register = template.Library()
register.filter(new_words_on)


@register.inclusion_tag("campaigns/lesson/offer.html", takes_context=True)
def lesson_offer(context: template.Context, table: str) -> dict[str, Any]:
    request = context["request"]
    if not (lesson := lesson_of(request.user.pk)):
        return {"table": table}
    name = leaving.scholar_of(lesson).name
    seat = next(each for each in seats_of(request) if each.table.uid == table)
    return {
        "table": table,
        "name": name,
        "is_waiting": leaving.arrival_at(seat, name) == "waiting",
        "is_finished": not script().beats[lesson.beat].exits,
    }
