"""Reading a form out of a page."""

from html.parser import HTMLParser


class Form(HTMLParser):
    """What a browser would send if the page's form were left as it is."""

    def __init__(self, page):
        super().__init__()
        self.fields, self._open = {}, None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "textarea":
            self._open = given["name"]
        elif (
            tag == "input"
            and "name" in given
            and (given.get("type") not in ("radio", "checkbox") or "checked" in given)
        ):
            self.fields.setdefault(given["name"], []).append(given.get("value", "on"))

    def handle_data(self, data):
        if self._open:
            self.fields[self._open], self._open = [data.removeprefix("\n")], None
