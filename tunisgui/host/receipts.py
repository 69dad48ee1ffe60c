"""The first answer to each request that has an id, so that sending it again changes nothing."""

import hashlib
import json

from tunisgui.engine.errors import CommandError, IllegalError, StaleError, UnreadableError
from tunisgui.engine.report import PUBLIC, Line, Report
from tunisgui.host.journal import Journal
from tunisgui.storage.record import Receipt

Answer = Report | CommandError
_KINDS: dict[str, type[CommandError]] = {
    "stale": StaleError,
    "illegal": IllegalError,
    "unreadable": UnreadableError,
}


def receipt_key(seat: str, request: str) -> str:
    return hashlib.sha256(json.dumps([seat, request]).encode()).hexdigest()[:32]


def first_answer(journal: Journal, key: str) -> Answer | None:
    receipt = next((each for each in reversed(journal.record.receipts) if each.key == key), None)
    if receipt is None:
        return None
    answer = json.loads(receipt.report)
    if "lines" in answer:
        return Report.of((Line(*line) for line in answer["lines"]), PUBLIC)
    return _KINDS[answer["kind"]](answer["reason"], answer["rule"])


def with_receipt(journal: Journal, key: str, answer: Answer) -> Journal:
    if isinstance(answer, Report):
        said: dict[str, object] = {"lines": answer.lines}
    else:
        kind = next((name for name, k in _KINDS.items() if isinstance(answer, k)), "unreadable")
        said = {"kind": kind, "reason": answer.reason, "rule": answer.rule}
    return journal.replace(receipts=(*journal.record.receipts, Receipt(key, json.dumps(said))))
