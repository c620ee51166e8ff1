"""The outbox keeps each queue's order, backs off, and sends a message once."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import OutboxMessage
from campaigns.notify import outbox, sender
from campaigns.notify.outbox import Service, TryLater, enqueue
from rules.engine.refusal import Refusal
from rules.log.recording import recording
from tests.reach.sending import send_due


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(outbox, "SERVICES", {})
    monkeypatch.setattr(sender, "SERVICES", outbox.SERVICES)

    class Listed(Service):
        key, lifetime = "listed", timedelta(hours=1)
        sent, problems, answers = [], [], {}

        def send(self, message):
            answer = self.answers.pop(message.payload["words"], lambda: None)()
            self.sent.append(message.payload["words"])
            return answer

        def report_delay(self, message, problem):
            self.problems.append(problem)

        def report_dropped(self, message):
            self.problems.append("Dropped")

    return Listed


@pytest.fixture
def wait(monkeypatch):
    now = [timezone.now() + timedelta(minutes=10)]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def pass_time(seconds):
        now[0] += timedelta(seconds=seconds)
        return send_due()

    return pass_time


def queue_up(cast, *messages):
    """Each message's first letter is its queue."""
    for words in messages:
        enqueue(cast.table.pk, "listed", words[0], {"words": words})


def raising(error):
    def answer():
        raise error

    return answer


def test_a_failure_holds_up_its_own_queue_alone_and_the_wait_doubles(cast, service, wait):
    queue_up(cast, "a1", "a2", "b1")
    for seconds in (0, 2, 4):
        service.answers["a1"] = raising(TryLater("Away"))
        assert (seconds and wait(seconds - 1), bool(wait(min(seconds, 1)))) == (0, True)
    assert (service.sent, service.problems) == (["b1"], ["Away"] * 3)
    wait(8)
    assert (service.sent, OutboxMessage.objects.count()) == (["b1", "a1", "a2"], 0)


def test_a_queue_waits_as_long_as_its_service_asks(cast, service, wait):
    queue_up(cast, "a1", "a2")
    service.answers |= {"a1": lambda: 30, "a2": raising(TryLater("Limited", 60))}
    assert [wait(seconds) for seconds in (0, 29, 1, 59, 1)] == [1, 0, 1, 0, 1]
    assert service.sent == ["a1", "a2"]


def test_a_message_that_is_being_sent_is_not_taken_again_unless_its_sender_dies(
    cast, service, wait
):
    queue_up(cast, "a1", "a2")
    assert sender._take_next().payload == {"words": "a1"}
    assert wait(sender.LEASE.seconds - 1) == 0
    assert (wait(1), service.sent) == (2, ["a1", "a2"])


def test_an_old_message_is_dropped_and_reported(cast, service, wait):
    queue_up(cast, "a1")
    wait(3600)
    assert (service.sent, service.problems, OutboxMessage.objects.count()) == ([], ["Dropped"], 0)


def test_a_refused_action_queues_nothing(cast):
    with pytest.raises(Refusal), recording(cast.dean):  # noqa: PT012
        queue_up(cast, "a1")
        raise Refusal("No.")
    assert not OutboxMessage.objects.exists()


def test_with_no_thread_for_retries_only_a_first_attempt_is_due(cast, service):
    queue_up(cast, "a1", "a2", "b1")
    OutboxMessage.objects.filter(queue="listed a").update(failures=1)
    assert sender._take_next(retries=False).payload == {"words": "b1"}
    assert sender._take_next(retries=False) is None
    assert sender._seconds_until_due(retries=False) == sender.IDLE_SECONDS
    assert sender._take_next().payload == {"words": "a1"}
