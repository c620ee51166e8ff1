"""The root URL table, and the health check."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from bloodink_site.web import service_worker, web_manifest
from rules.models import Table


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Table.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", "text/plain", status=503)
    return HttpResponse("ok", "text/plain")


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("manifest.webmanifest", web_manifest.manifest, name="manifest"),
    path("favicon.ico", web_manifest.favicon, name="favicon"),
    path("service-worker.js", service_worker.service_worker, name="service_worker"),
    path("host/", include("bloodink_site.host_page.urls")),
    path("", include("bloodink_site.accounts.urls")),
    path("", include("campaigns.urls")),
]
handler500 = "bloodink_site.web.error_pages.server_error"
