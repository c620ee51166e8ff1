import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.views.defaults import permission_denied

from bloodink_site.web.error_pages import RateLimitPageMiddleware, server_error
from rules.rate_limits import RateLimitExceeded

ERRORS = [
    (400, lambda rf: Client().post("/demo/", {"game": "whist"})),
    (403, lambda rf: Client(enforce_csrf_checks=True).post("/demo/")),
    (403, lambda rf: permission_denied(rf.get("/"), PermissionDenied())),
    (404, lambda rf: Client().get("/nowhere/")),
    (405, lambda rf: Client().get("/demo/")),
    (
        429,
        lambda rf: RateLimitPageMiddleware(print).process_exception(
            rf.get("/"), RateLimitExceeded(60)
        ),
    ),
    (500, lambda rf: server_error(rf.get("/"))),
]


@pytest.mark.parametrize(("status", "provoke"), ERRORS)
def test_an_error_page_is_ours_and_leads_somewhere(db, rf, status, provoke):
    response = provoke(rf)
    assert response.status_code == status
    assert 'class="blot"' in response.text
    assert 'href="/">To the front page' in response.text
