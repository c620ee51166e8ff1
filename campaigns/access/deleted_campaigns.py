"""Middleware that answers 404 when a campaign is deleted in the middle of a request."""

from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

from campaigns.models import Campaign
from rules.models import Seat, Table


class DeletedCampaignMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        if request.resolver_match and (seat := request.resolver_match.kwargs.get("seat")):
            gone = not Campaign.objects.filter(table=seat.table_id).exists()
        else:
            # Invites and Seat links reach a campaign without passing the gate.
            not_found = (Table.DoesNotExist, Campaign.DoesNotExist, Seat.DoesNotExist)
            gone = isinstance(exception, not_found)
        if gone:
            raise Http404 from exception
