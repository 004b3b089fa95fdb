"""A deck's cards: those written in the board, or the questions of a file."""

from trucha_dsl.diagnostics import Findings, InvalidBoard, Source, Span, Text, one_of
from trucha_dsl.loading.board.images import Images
from trucha_dsl.loading.document.nodes import Map, Scalar, items_of
from trucha_dsl.loading.document.schema import board_schema, require
from trucha_dsl.loading.effects.resolver import Resolver
from trucha_dsl.loading.files import Reach
from trucha_dsl.loading.questions.question import Question, has_sound_choices
from trucha_dsl.model import limits
from trucha_dsl.model.board import Card, Deck, Image
from trucha_dsl.model.names import did_you_mean, fold

_ONLY_OF_QUESTIONS = {"answer", "choices", "explanation"}


def holds_questions(deck: Map) -> bool | None:
    """None where a mistake hides it."""
    if "file" in deck.entries:
        return True
    cards = items_of(deck.node("cards"))
    asks = {_is_question(card) if isinstance(card, Map) and card.is_sound else None for card in cards}
    return asks.pop() if len(asks) == 1 else None


def _is_question(card: Map) -> bool:
    return not _ONLY_OF_QUESTIONS.isdisjoint(card.entries)


class DeckBuilder:
    def __init__(self, reach: Reach, images: Images, language: str, resolver: Resolver) -> None:
        self._reach, self._images, self._language, self._resolver = reach, images, language, resolver
        self._findings = resolver.findings

    def deck(self, key: Scalar, deck: Map) -> Deck:
        if "file" in deck.entries and "cards" in deck.entries:
            self._findings.error(deck.entries["file"].key.span, "mixed-deck.file", name=key.text)
        cards = self._from_file(deck) if "file" in deck.entries else self._written(key, deck)
        return Deck(key.text, tuple(cards), key.span, deck.value("label"), deck.value("reshuffle", "always"))

    def _written(self, key: Scalar, deck: Map) -> list[Card]:
        findings = self._findings
        require(deck, key, "cards", board_schema()["properties"]["decks"]["additionalProperties"], findings)
        for name in ("sheet", "topic"):
            if name in deck.entries and "cards" in deck.entries:
                findings.error(deck.entries[name].key.span, "mixed-deck.no-file", key=deck.entries[name].key.span)
        cards = [card for card in items_of(deck.node("cards")) if isinstance(card, Map)]
        for card in cards if any(map(_is_question, cards)) else ():
            if "effect" in card.entries:
                findings.error(card.entries["effect"].key.span, "mixed-deck.effect", name=key.text)
            elif card.is_sound and not {"text", "answer"} <= card.entries.keys():
                findings.error(card.span, "mixed-deck.answer", name=key.text)
        return [self._card(card) for card in cards]

    def _card(self, card: Map) -> Card:
        text, copies = card.value("text", ""), card.value("copies", 1)
        effect = self._resolver.effect(card.node("effect"))
        if not _is_question(card):
            return Card(text, effect, None, copies, image=self._images.of(card))
        choices = tuple(each.value for each in _texts(card, "choices"))
        span = (card.node("choices") or card).span
        answers = tuple(each.value for each in _texts(card, "answer"))
        question = Question(span, text, answers, choices, card.value("explanation", ""))
        if choices and card.is_sound and has_sound_choices(question, self._findings):
            for answer in _texts(card, "answer"):
                if answer.value not in choices:
                    help = did_you_mean(answer.value, choices)
                    self._findings.error(answer.span, "choices.answer", help, answer=answer.value)
        return _asking(question, self._images.of(card), copies)

    def _from_file(self, deck: Map) -> list[Card]:
        file, topic = deck.node("file"), deck.node("topic")
        if not isinstance(file, Scalar) or not deck.is_sound:
            return []
        try:
            questions = self._read(file, deck)
        except InvalidBoard as invalid:
            self._findings += invalid.findings
            return []
        if isinstance(topic, Scalar) and questions:
            questions = _on_topic(questions, topic, self._findings)
        return [_asking(each, self._images.named(*each.image) if each.image else None) for each in questions]

    def _read(self, file: Scalar, deck: Map) -> list[Question]:
        from trucha_dsl.loading.questions.reading import NoSuchSheet, read_questions

        workspace, path = self._reach.workspace, self._reach.beside(file.value, file.span)
        if not workspace.is_file(path):
            help = did_you_mean(path.name, workspace.names_in(path.parent))
            raise InvalidBoard.at(file.span, "missing-file.questions", help, path=file.value)
        try:
            data = workspace.read(path, limits.QUESTION_BYTES)
        except OSError as error:
            raise InvalidBoard.at(Span(Source(str(path))), "unreadable", reason=error) from None
        try:
            bank = read_questions(str(path), data, deck.value("sheet"), self._language)
        except NoSuchSheet as missing:
            span = deck.entries["sheet"].value.span
            if not missing.titles:
                raise InvalidBoard.at(span, "question-file.no-sheets", path=file.value) from None
            known = one_of(f'"{title}"' for title in missing.titles[:20])
            raise InvalidBoard.at(span, "question-file.sheet", sheet=deck.value("sheet"), known=known) from None
        self._findings += bank.findings
        return list(bank.questions)


def _asking(question: Question, image: Image | None, copies: int = 1) -> Card:
    right = tuple(place for place, choice in enumerate(question.choices) if choice in question.answers)
    answer = " / ".join(question.answers)
    return Card(question.text, None, answer, copies, question.choices, right, image, question.explanation)


def _texts(card: Map, key: str) -> list[Scalar]:
    return [each for each in items_of(card.node(key)) if isinstance(each, Scalar) and each.value is not None]


def _on_topic(questions: list[Question], topic: Scalar, findings: Findings) -> list[Question]:
    kept = [each for each in questions if fold(topic.value) in map(fold, each.topics)]
    known = list(dict.fromkeys(name for each in questions for name in each.topics))
    if not kept:
        help = Text("help.topics", known=one_of(f'"{name}"' for name in known[:20])) if known else None
        findings.error(topic.span, "question-file.topic", help, topic=topic.value)
    elif without := [each for each in questions if not each.topics]:
        findings.warning(without[0].span, "left-out.no-topic", n=len(without))
    return kept
