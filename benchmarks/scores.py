"""Each set's metrics, from pairs of a sample and an extractor's output."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from benchmarks.extractors import PROMO_ROLES, Output
from readability_loaders.training.corpora import Sample
from readability_loaders.training.metrics import Score, count_snippets, word_score, words, words_in_any_script

Results = Sequence[tuple[Sample, Output]]
Figures = dict[str, float]

SHINGLE_WORDS = 4
SIBLING_PREFIX = 60
LABELLED_PREFIX, SHORTEST_LABELLED = 80, 10
SHORTEST_PROMO = 20
"""Letters. A shorter text, such as "Subscribe", is found inside the article by chance."""
CLOSE_F1 = 0.95
SAME_TEXT_F1 = 0.97
WHOLE_THREAD = 0.8
_CONJUNCTIONS = {"and", "und"}


def shingles(text: str) -> Counter[tuple[str, ...]]:
    """Runs of four words, case kept. A shorter text is one shingle."""
    tokens = re.findall(r"\w+", text)
    starts = range(max(1, len(tokens) - SHINGLE_WORDS + 1)) if tokens else ()
    return Counter(tuple(tokens[start : start + SHINGLE_WORDS]) for start in starts)


def shingle_score(texts: Iterable[tuple[str, str]]) -> Score:
    """Over (output, reference) pairs: mean precision of the non-empty outputs, and mean recall."""
    precisions, recalls = [], []
    for text, reference in texts:
        given, wanted = shingles(text), shingles(reference)
        common = (given & wanted).total()
        if given:
            precisions.append(common / given.total())
        if wanted:
            recalls.append(common / wanted.total())
    return Score(_mean(precisions), _mean(recalls))


def has_block(text: str, block: str) -> bool:
    return _letters_and_digits(block)[:SIBLING_PREFIX] in _letters_and_digits(text)


def same_words(given: str, label: str) -> bool:
    return set(words(given)) - _CONJUNCTIONS == set(words(label)) - _CONJUNCTIONS


def same_day(given: str, label: str) -> bool:
    return given[:10] == label[:10]


def article_figures(results: Results) -> Figures:
    return _named(shingle_score((output.text, sample.reference) for sample, output in results))


def mozilla_figures(results: Results) -> Figures:
    scores = [word_score(output.text, sample.reference).f1 for sample, output in results]
    return {"F1": _mean(scores), f"pages with F1 >= {CLOSE_F1}": sum(f1 >= CLOSE_F1 for f1 in scores)}


def sibling_figures(results: Results) -> Figures:
    def kept(*kinds: str) -> list[bool]:
        return [
            has_block(output.text, *sample.with_snippets, *sample.without_snippets)
            for sample, output in results
            if sample.page_type in kinds
        ]

    return {
        "promos dropped": _mean([not is_kept for is_kept in kept("promo")]),
        "article text kept": _mean(kept("lead", "tail")),
        "leads kept": _mean(kept("lead")),
        "tails kept": _mean(kept("tail")),
    }


def wcxb_figures(results: Results) -> Figures:
    scores = [(sample.page_type, word_score(output.text, sample.reference)) for sample, output in results]
    figures = {
        "F1": _mean([score.f1 for _, score in scores]),
        "precision": _mean([score.precision for _, score in scores]),
        "recall": _mean([score.recall for _, score in scores]),
        "leaked": count_snippets((output.text, sample) for sample, output in results).leak_share,
    }
    return figures | _by_page_type(scores)


def world_figures(results: Results) -> Figures:
    return _by_page_type(
        [
            (sample.page_type, word_score(output.text, sample.reference, words_in_any_script))
            for sample, output in results
        ]
    )


def _by_page_type(scores: Sequence[tuple[str, Score]]) -> Figures:
    figures = {
        f"F1, {page_type}": _mean([score.f1 for kind, score in scores if kind == page_type])
        for page_type in sorted({kind for kind, _ in scores})
    }
    if threads := [score.recall >= WHOLE_THREAD for kind, score in scores if kind == "forum"]:
        figures["threads that keep 4/5"] = _mean(threads)
    return figures


def manual_figures(results: Results) -> Figures:
    """Each share is found for each manual, and then averaged."""
    manuals = defaultdict(Counter)
    for sample, output in results:
        manuals[sample.page_type].update(
            sample.measure(output.text, output.title, output.authors, output.date)
        )
    shares = {
        "words lost, %": ("lost", "want"),
        "pages losing over 5%, %": ("bad", "pages"),
        "code blocks lost, %": ("code_lost", "code"),
        "extra words, %": ("extra", "got"),
        "invented authors, %": ("author", "metadata"),
        "invented dates, %": ("date", "metadata"),
    }
    return {
        name: 100 * _mean(values)
        for name, (part, whole) in shares.items()
        if (values := [counts[part] / counts[whole] for counts in manuals.values() if counts[whole]])
    }


def promo_figures(results: Results) -> Figures:
    outcomes = defaultdict(list)
    for sample, output in results:
        shown = _folded(f"{output.title or ''}{output.text}")
        found = [(role, _folded(text)) for role, text in output.promos]
        promos_left = False
        for label, text in sample.blocks:
            opening = _folded(text)[:LABELLED_PREFIX]
            if label == "mixed" or len(opening) < SHORTEST_LABELLED:
                continue
            if label == "content":
                outcomes["content kept"].append(opening in shown)
            elif label in PROMO_ROLES:
                promos_left |= opening in shown
                outcomes["promos dropped"].append(opening not in shown)
                outcomes[f"dropped, {label}"].append(opening not in shown)
                outcomes["role right"] += [role == label for role, block in found if opening in block][:1]
            else:
                outcomes["bios, boilerplate dropped"].append(opening not in shown)
        outcomes["pages with a promo left"].append(promos_left)
    return {name: _mean(values) for name, values in sorted(outcomes.items()) if values}


def whole_article_figures(results: Results) -> Figures:
    """A block whose text the page has both as a promo and as content is not scored."""
    has_promo, has_loss = [], []
    for sample, output in results:
        shown = _folded(f"{output.title or ''}{output.text}")
        openings = [(label, _folded(text)[:LABELLED_PREFIX]) for label, text in sample.blocks]
        wanted = {opening for label, opening in openings if label == "paragraph"}
        content = "".join(_folded(text) for label, text in sample.blocks if label not in PROMO_ROLES)
        promos = {opening for label, opening in openings if label in PROMO_ROLES and opening not in content}
        has_promo.append(any(len(opening) >= SHORTEST_PROMO and opening in shown for opening in promos))
        has_loss.append(any(opening not in shown for opening in wanted))
    return {
        "clean pages": _mean([not (left or lost) for left, lost in zip(has_promo, has_loss, strict=True)]),
        "pages with a promo left": _mean(has_promo),
        "pages with a loss": _mean(has_loss),
    }


def fact_figures(results: Results) -> Figures:
    """For each kind of fact, the mean over pages of the share that the title and the text have."""
    shares = defaultdict(list)
    for sample, output in results:
        text = f"{output.title or ''} {output.text}"
        shown, found = _folded(text), {}
        for kind, facts in sample.facts.items():
            found[kind] = [
                has_price(text, fact) if kind == "price" else _folded(fact)[:LABELLED_PREFIX] in shown
                for fact in facts
            ]
            shares[kind].append(_mean(found[kind]))
        if "ingredients" in found:
            shares["recipes whole"].append(all(found["ingredients"] + found["steps"]))
    figures = {kind: _mean(values) for kind, values in sorted(shares.items())}
    return figures | {"characters a page": _mean([len(output.text) for _, output in results])}


def has_price(text: str, price: str) -> bool:
    """In any notation: 1299.5 is found as "1,299.50" and as "1 299,5", and 50 as "50.00"."""
    units, _, cents = f"{float(price):.2f}".partition(".")
    grouped = r"[\s.,']?".join(units)
    fraction = r"(?:\D{0,2}00)?" if cents == "00" else rf"\D{{0,2}}{cents[0]}{cents[1].replace('0', '0?')}"
    return re.search(rf"(?<![\d.,]){grouped}{fraction}(?![.,]?\d)", text) is not None


def answer_figures(results: Results) -> Figures:
    found = [
        (sample.page_type, _folded(answer) in shown)
        for sample, output in results
        for shown in [_folded(f"{output.title or ''}{output.text}")]
        for answer in sample.facts["answers"]
    ]
    by_type = {
        f"answers kept, {page_type}": _mean([is_found for kind, is_found in found if kind == page_type])
        for page_type in sorted({kind for kind, _ in found})
    }
    return {"answers kept": _mean([is_found for _, is_found in found])} | by_type


def hashed_figures(results: Results) -> Figures:
    texts = {sample.id: output.text for sample, output in results}
    same = [
        (sample.page_type, word_score(texts[f"hashed/{sample.id}"], output.text).f1 >= SAME_TEXT_F1)
        for sample, output in results
        if f"hashed/{sample.id}" in texts
    ]
    return {
        f"same text{name}": _mean([is_same for kind, is_same in same if kind.startswith(prefix)])
        for name, prefix in (("", ""), (", articles", "article"), (", manuals", "manuals"))
    }


def snippet_figures(results: Results) -> Figures:
    return _named(count_snippets((output.text, sample) for sample, output in results).score)


def metadata_figures(results: Results) -> Figures:
    """The share right among labelled pages, and the share given a value among those labelled as without."""
    figures = {}
    for name, is_same in (("title", same_words), ("author", same_words), ("date", same_day)):
        pairs = [(getattr(output, name) or "", getattr(sample, name)) for sample, output in results]
        if right := [is_same(given, label) for given, label in pairs if label]:
            figures[f"{name} right"] = _mean(right)
        if name != "title" and (unasked := [bool(given) for given, label in pairs if label == ""]):
            figures[f"{name} given, label has none"] = _mean(unasked)
    return figures


CONTENT_FIGURES = {
    "article-extraction-benchmark": article_figures,
    "readability": mozilla_figures,
    "siblings": sibling_figures,
    "wcxb": wcxb_figures,
    "trafilatura": snippet_figures,
    "world": world_figures,
    "manuals": manual_figures,
    "promos": promo_figures,
    "facts": fact_figures,
    "questions": answer_figures,
    "whole-articles": whole_article_figures,
    "hashed": hashed_figures,
}


def is_held_out(results: Results) -> bool:
    return not any(output.trained_on for _, output in results)


def figures_of(set_name: str, results: Results) -> Figures:
    """Every figure of the set, but none for content if the model was trained on these pages."""
    return {
        "pages": len(results),
        **(CONTENT_FIGURES[set_name](results) if is_held_out(results) else {}),
        **metadata_figures(results),
        "errors": sum(output.error is not None for _, output in results),
        "CPU ms a page": 1000 * _mean([output.seconds for _, output in results]),
    }


def _named(score: Score) -> Figures:
    return {"F1": score.f1, "precision": score.precision, "recall": score.recall}


def _mean(values: Sequence[float]) -> float:
    return fmean(values) if values else 0.0


def _folded(text: str) -> str:
    """Normalised, so that "½" equals "1/2"."""
    return _letters_and_digits(unicodedata.normalize("NFKC", text).casefold())


def _letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, text))
