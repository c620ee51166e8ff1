"""Browser contexts that tests reuse, since a new one must fetch and compile every script again."""

from collections import defaultdict


class Profiles:
    """Stands in for the browser. A context comes back with only its caches of static files."""

    def __init__(self, browser, server):
        self._browser, self._server = browser, server
        self._unused = defaultdict(list)

    def new_context(self, **settings):
        unused = self._unused[repr(settings)]
        context = unused.pop() if unused else self._make(unused, settings)
        context.set_offline(False)
        context.clear_cookies()
        context.pages[0].evaluate("localStorage.clear()")
        return context

    def _make(self, unused, settings):
        context = self._browser.new_context(**settings)
        # This page stays open, which keeps the site's renderer process alive.
        context.new_page().goto(f"{self._server.url}/healthz")

        def keep():
            for page in context.pages[1:]:
                page.close()
            unused.append(context)

        context.close = keep
        return context
