"""WebKit's driver cannot run a script before a page's own, so the test's server adds it."""

from pathlib import Path

from django.http import HttpResponse

HERE = Path(__file__).parent
SCRIPTS = [HERE.parent / "browser/harness/busy_marker.js", HERE / "page.js"]
ADDRESS = "/preloaded.js"


def preload_scripts(get_response):
    def middleware(request):
        if request.path == ADDRESS:
            scripts = "".join(each.read_text("utf-8") for each in SCRIPTS)
            return HttpResponse(scripts, content_type="text/javascript; charset=utf-8")
        response = get_response(request)
        if not response.streaming:
            tag = f'<head><script src="{ADDRESS}"></script>'
            response.content = response.content.replace(b"<head>", tag.encode(), 1)
        return response

    return middleware
