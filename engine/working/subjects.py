"""What a working can be asked for: `step:3`, `belief:Alarm`, `evidence` and so on."""

from collections.abc import Callable, Collection, Mapping

from ..inference.trace import Trace
from ..model.errors import Refusal
from ..model.wording import listed, quoted
from .sheet import Working


def answer(subject: str, topics: Mapping[str, Callable[[str], Working]]) -> Working:
    """Hand what follows the colon to the topic that precedes it."""
    topic, _, which = subject.partition(":")
    if topic not in topics or (which and topic in ("evidence", "assignment")):
        choices = listed([quoted(each) for each in topics], most=len(topics), word="or")
        raise Refusal(f"There is no working for {quoted(subject)}. A subject starts with {choices}.")
    return within_range(topics[topic](which))


def within_range(working: Working) -> Working:
    if not 0 <= working.start < working.entries:
        raise Refusal(
            f"The working cannot start at entry {working.start}: entries run from 0 to {working.entries - 1}."
        )
    return working


def find_number(what: str, which: str, known: Collection[int]) -> int:
    """The number in a subject, such as that of a step or an iteration."""
    if which.isdecimal() and len(which) < 12 and int(which) in known:
        return int(which)
    if isinstance(known, range) and len(known) > 2:
        choices = f"from {known[0]} to {known[-1]:,}"
    else:
        choices = listed(list(map(str, known)), word="or")
    advice = f"Choose {choices}." if choices else "This run has none."
    raise Refusal(f"There is no {what} {quoted(which)}. {advice}")


def find_step(trace: Trace, which: str) -> int:
    return find_number("step", which, trace.ids)
