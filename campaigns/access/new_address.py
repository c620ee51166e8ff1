"""Telling the Deans, who are at their tables and not on the host's page, of a tunnel's address."""

from django.template.loader import render_to_string


def tell_deans(*, has_changed: bool) -> None:
    # The bus needs the models, and the tunnels are imported before Django has loaded those.
    from campaigns.live import bus

    message = render_to_string("campaigns/access/new_address.html", {"has_changed": has_changed})
    bus.deliver_locally(bus.TO_DEANS, message)
