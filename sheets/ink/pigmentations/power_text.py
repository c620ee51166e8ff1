"""The text that describes a Power and its cost."""

from rules.engine.ink.rolls.spec import Power, PowerKind


def describe_power(power: Power) -> str:
    tests = f"{' or '.join(power.tags)} tests" if power.tags else "a test that uses it"
    does = {
        PowerKind.BONUS: f"+{power.amount} on {tests}",
        PowerKind.EXTRA_D10: f"Another d10 on {tests}",
        PowerKind.LESS_STRESS: f"{power.amount} less Stress for pushing or failed Help on {tests}",
    }
    return ", ".join(filter(None, (does.get(power.kind), describe_power_cost(power))))


def describe_power_cost(power: Power) -> str:
    limit = f"once a {power.limit}" if power.limit else ""
    return ", ".join(filter(None, (str(power.cost), limit)))
