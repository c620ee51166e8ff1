"""Sends a route one bad value at a time, in each field that it reads."""

from copy import deepcopy
from unittest.mock import patch

from django.db import connection
from django.http import QueryDict
from django.utils.http import urlencode

from tests.support.rollback import rolled_back

FORM = "application/x-www-form-urlencoded"
JUNK = ("", "\0", "9" * 30, "-1")
if connection.vendor == "postgresql":
    # The run on SQLite tries them all, and the databases differ only on these.
    JUNK = ("\0", "9" * 30)


def assert_survives_junk(browser, path, body, statuses=(200, 302, 400, 404, 422)):
    """Every request meets the same state, or an action could be used up before the junk came."""
    cookies = browser.cookies

    def post(path, fields):
        """As a page does, which is also far quicker to read than Django's multipart default."""
        if any(hasattr(value, "read") for value in fields.values()):
            return browser.post(path, fields)
        return browser.post(path, urlencode(fields, doseq=True), FORM)

    def send(method, fields):
        browser.cookies = deepcopy(cookies)
        with rolled_back():
            # A file can be read only once, so it too is copied.
            return method(path, deepcopy(fields)).status_code

    method = post
    with _spy_on("__getitem__") as reads, _spy_on("getlist") as list_reads:
        if send(post, body) == 405:
            method = browser.get
        send(browser.get, body)
    for field in sorted(
        {call.args[1] for call in reads.call_args_list + list_reads.call_args_list}
    ):
        for junk in JUNK:
            assert send(method, body | {field: junk}) in statuses, (field, junk)


def _spy_on(method):
    return patch.object(QueryDict, method, autospec=True, side_effect=getattr(QueryDict, method))
