"""The text that describes a Power and its cost."""

from rules.engine.claims import Gift, Power


def terms_of(power: Power) -> str:
    tests = f"{' or '.join(power.tags)} tests" if power.tags else "a test that uses it"
    does = {
        Gift.BONUS: f"+{power.amount} on {tests}",
        Gift.EXTRA_D10: f"Another d10 on {tests}",
        Gift.LESS_STRESS: f"{power.amount} less Stress for pushing or failed Help on {tests}",
    }
    return ", ".join(filter(None, (does.get(power.gift), price_of(power))))


def price_of(power: Power) -> str:
    limit = f"once a {power.limit}" if power.limit else ""
    return ", ".join(filter(None, (str(power.cost), limit)))
