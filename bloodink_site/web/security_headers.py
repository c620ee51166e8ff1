"""Middleware that sets Content-Security-Policy and Cache-Control."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class SecurityHeadersMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        # A cached page would be out of date, and may hold a secret.
        response.setdefault("Cache-Control", "no-store")
        return response
